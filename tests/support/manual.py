"""Reading the man pages."""

import re

from tests.support import ROOT
from xpygames.apps.xcubes.program import XCubes
from xpygames.apps.xmcheat.program import XMCheat
from xpygames.apps.xmines import XMines
from xpygames.apps.xsupermine import XSuperMine
from xpygames.apps.xsweeper import XSweeper

PROGRAMS = [XMines, XSuperMine, XSweeper, XCubes, XMCheat]
PLAYERS_PAGE, TOOLKIT_PAGE = SHARED_PAGES = "xpygames.7", "xpygames-toolkit.7"


def _plain(text):
    signs = {r"\-": "-", r"\(ti": "~", r"\(dq": '"', r"\(aq": "'", r"\e": "\\"}
    for escape, sign in signs.items():
        text = text.replace(escape, sign)
    return text


def source(page):
    return (ROOT / "man" / page).read_text()


def section(page, title):
    """The text under a heading, or nothing if the page has no such heading."""
    found = re.search(rf"^\.SH {title}\n(.*?)(?=^\.SH |\Z)", source(page), re.M | re.S)
    return found[1] if found else ""


def tags(page, title):
    """The bold headings of a section's lists, without markup."""
    lines = re.findall(r"^\.T[PQ]\n\.B[IR]? (.*)", section(page, title), re.M)
    return [_plain(line).replace('"', "") for line in lines]


def options(page):
    return set(re.findall(r"(?:^|, +)([-+]\w+)", "\n".join(tags(page, "OPTIONS")), re.M))


def resources(page):
    """Pairs of a name and a class."""
    return set(re.findall(r"(\w+) +\(class +(\w+)", "\n".join(tags(page, "RESOURCES"))))


def defaults(page):
    """Each default that the page states beside a resource's name. "unset" gives None."""
    text = _plain(section(page, "RESOURCES")).replace(r"\011", "\t")
    stated = re.findall(r'^\.BR (\w+) .*, default " ("[^"]*"|\S+)', text, re.M)
    unset = re.findall(r'^\.BR (\w+) .*, unset by default"', text, re.M)
    return dict.fromkeys(unset) | {name: value.strip('"') for name, value in stated}


def pictures():
    """The names of the cells' pictures. "digit0 to digit8" is spelt out."""
    text = " ".join(tags(PLAYERS_PAGE, "PICTURES"))
    names = set(text.split()) - {"to"}
    for stem, last in re.findall(r"(\w+)0 +to +\1(\d)", text):
        names |= {f"{stem}{number}" for number in range(int(last))}
    return names


def actions(page):
    return set(re.findall(r"(\w+)\(", "\n".join(tags(page, "ACTIONS"))))


def widgets(page):
    """The path and class of each widget in the page's tree. Siblings may share a line."""
    tree = re.search(r"^\.nf\n(.*?)^\.fi", section(page, "WIDGETS"), re.M | re.S)[1]
    path, found = [], set()
    for indent, names, class_name in re.findall(
        r"^( *)(\S+(?: [a-z]\w*)*) +([A-Z]\w+)", tree, re.M
    ):
        for name in names.split():
            path[len(indent) // 4 :] = [name]
            found.add((".".join(path), class_name))
    return found


def examples(page):
    """The text of each block of resource lines."""
    return [_plain(block) for block in re.findall(r"^\.EX\n(.*?)^\.EE", source(page), re.M | re.S)]
