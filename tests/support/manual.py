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
    """Pairs of a name and a class."""
    return {re.match(r"(\w+) +\(class +(\w+)", tag).groups() for tag in tags(page, "RESOURCES")}


def defaults(page):
    """Each default that the page states beside a resource's name. "unset" gives None."""
    text = _plain(section(page, "RESOURCES")).replace(r"\011", "\t")
    stated = re.findall(r'^\.BR (\w+) .*, default " ("[^"]*"|\S+)', text, re.M)
    unset = re.findall(r'^\.BR (\w+) .*, unset by default"', text, re.M)
    return dict.fromkeys(unset) | {name: value.strip('"') for name, value in stated}


def widget_defaults():
    """By a resource's name, or by "Class.name" where a class has its own."""
    table = re.search(r"^\.nf\n(.*?)^\.fi", section("xpygames.7", "WIDGET DEFAULTS"), re.M | re.S)
    return dict(line.split(maxsplit=1) for line in _plain(table[1]).splitlines())


def pictures():
    """The names of the cells' pictures. "digit0 to digit8" is spelt out."""
    text = " ".join(tags("xpygames.7", "PICTURES"))
    names = set(text.split()) - {"to"}
    for stem, last in re.findall(r"(\w+)0 +to +\1(\d)", text):
        names |= {f"{stem}{number}" for number in range(int(last))}
    return names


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
