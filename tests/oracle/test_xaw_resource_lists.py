"""Each resource of the real classes is ours too, or xpygames-toolkit(7) says why not."""

import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from tests.support import manual
from tests.support.desktop import Desktop
from xpygames.xaw.command import Command
from xpygames.xaw.dialog import Dialog
from xpygames.xaw.form import Form
from xpygames.xaw.label import Label
from xpygames.xaw.menubutton import MenuButton
from xpygames.xaw.scrollbar import Scrollbar
from xpygames.xaw.simple import Simple
from xpygames.xaw.simplemenu import SimpleMenu
from xpygames.xaw.smebsb import SmeBSB
from xpygames.xaw.smeline import SmeLine
from xpygames.xaw.text import Text
from xpygames.xaw.tip import Tip
from xpygames.xt.core import Core
from xpygames.xt.inspect.inapplicable import INAPPLICABLE, why_inapplicable
from xpygames.xt.popups import OverrideShell, TransientShell
from xpygames.xt.wmshell import ApplicationShell

WIDGETS = [
    *(Core, ApplicationShell, TransientShell, OverrideShell, Simple, Label),
    *(Command, MenuButton, Form, Dialog, Text, SimpleMenu, SmeBSB, SmeLine, Scrollbar, Tip),
]
PARTS = {
    **dict.fromkeys(("AsciiSink", "MultiSink"), "textSink"),
    **dict.fromkeys(("AsciiSrc", "MultiSrc"), "textSource"),
}


def declared(holder, part=None):
    resources = holder.resources.values()
    return {r.name: r.class_name for r in resources if not part or (r.part and r.part[0] == part)}


OURS = {
    **{widget.__name__: declared(widget) for widget in WIDGETS},
    **{f"{form.__name__}Constraints": declared(form.child_constraints) for form in (Form, Dialog)},
    **{name: declared(Text, part) for name, part in PARTS.items()},
}


@pytest.fixture(scope="module")
def real(display_name, tmp_path_factory):
    """For each real class, the class of each of its resources."""
    home = tmp_path_factory.mktemp("resources")
    program, source = home / "list", Path(__file__).with_name("resources_xaw.c")
    subprocess.run(["gcc", "-Wall", "-o", program, source, "-lXaw", "-lXt", "-lX11"], check=True)
    with Desktop(display_name, home) as desktop:
        lines = desktop.run(program).stdout.splitlines()
    lists = defaultdict(dict)
    for owner, name, class_name, _type in map(str.split, lines):
        lists[owner][name] = class_name
    assert lists.keys() == OURS.keys()
    return lists


@pytest.mark.parametrize("owner", OURS)
def test_no_resource_is_missing_without_a_reason(real, owner):
    missing = real[owner].keys() - OURS[owner].keys()
    assert {name for name in missing if not why_inapplicable(name, owner)} == set()


@pytest.mark.parametrize("owner", OURS)
def test_resources_have_the_real_classes(real, owner):
    shared = real[owner].keys() & OURS[owner].keys()
    assert {n: OURS[owner][n] for n in shared} == {n: real[owner][n] for n in shared}


def test_every_excuse_is_needed(real):
    for names, _, classes in INAPPLICABLE:
        for name in names.split():
            owners = classes.split() or [owner for owner in real if name in real[owner]]
            assert owners, name
            assert all(name in real[each].keys() - OURS[each].keys() for each in owners), name


def test_the_page_gives_the_same_reasons():
    text = manual.section(manual.TOOLKIT_PAGE, "RESOURCES THAT CANNOT APPLY").replace(r"\-", "-")
    stated = [
        " ".join(re.sub(r'^\.BR? |"', "", item, flags=re.M).split()) for item in text.split(".TP\n")
    ]
    assert stated[1:] == [
        f"{names}{f' (of {classes})' * bool(classes)} {reason[0].upper()}{reason[1:]}."
        for names, reason, classes in INAPPLICABLE
    ]
