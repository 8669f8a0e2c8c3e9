"""Reading the man pages."""

import re

from tests.support import ROOT
from xpygames.apps.xcubes.program import XCubes
from xpygames.apps.xmcheat.program import XMCheat
from xpygames.apps.xmines import XMines
from xpygames.apps.xsupermine import XSuperMine
from xpygames.apps.xsweeper import XSweeper

PROGRAMS = [XMines, XSuperMine, XSweeper, XCubes, XMCheat]


def _plain(text):
    return text.replace(r"\-", "-").replace(r"\(ti", "~").replace(r"\(dq", '"').replace(r"\e", "\\")


def section(page, title):
    text = (ROOT / "man" / page).read_text()
    return re.search(rf"^\.SH {title}\n(.*?)(?=^\.SH |\Z)", text, re.M | re.S)[1]


def tags(page, title):
    """The bold headings of a section's lists, without markup."""
    lines = re.findall(r"^\.T[PQ]\n\.B[IR]? (.*)", section(page, title), re.M)
    return [_plain(line).replace('"', "") for line in lines]


def options(page):
    return {tag.split()[0] for tag in tags(page, "OPTIONS")}


def resources(page):
    """Pairs of a name and a class. "color0 to color8" is spelt out."""
    pairs = set()
    for tag in tags(page, "RESOURCES"):
        name, *last, class_name = re.findall(r"\w+", re.sub(r"\(class\b|\bto\b", "", tag))
        numbers = range(int(name[-1]), int(last[0][-1]) + 1) if last else []
        pairs |= {(f"{name[:-1]}{n}", class_name) for n in numbers} or {(name, class_name)}
    return pairs


def actions(page):
    return {tag.partition("(")[0] for tag in tags(page, "ACTIONS")}


def widgets(page):
    """The path and class of each widget in the page's tree."""
    tree = re.search(r"^\.nf\n(.*?)^\.fi", section(page, "WIDGETS"), re.M | re.S)[1]
    path, found = [], []
    for indent, name, class_name in re.findall(r"^( *)(\S+) +(\w+)", tree, re.M):
        path[len(indent) // 4 :] = [name]
        found.append((".".join(path), class_name))
    return found


def examples(page):
    """The text of each block of resource lines."""
    text = (ROOT / "man" / page).read_text()
    return [_plain(block) for block in re.findall(r"^\.EX\n(.*?)^\.EE", text, re.M | re.S)]
