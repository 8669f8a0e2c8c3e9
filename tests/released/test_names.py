"""What the last release offered stays, unless CHANGELOG.md gives the upgrade step."""

import json
from pathlib import Path

import pytest

from tests.released.surface import OPTION_TABLES, meaning, names_in, subcommands
from tests.support.manual import PROGRAMS
from xpygames.apps.ttysweeper.keys import BINDING_OF

RELEASE = json.loads((Path(__file__).parent / "0.2.0.json").read_text())
NOW_LISTS = (
    "xmines.bestTimes.dialog.label",
    "xsweeper.bestTimes.dialog.label",
    "xsupermine.loadbox.dialog.ids",
)
WITHDRAWN = {"PauseOrNoGuess()"}


@pytest.mark.parametrize("command", RELEASE["options"])
def test_options(command):
    present = {option.flag: meaning(option) for option in OPTION_TABLES[command]}
    released = RELEASE["options"][command]
    assert {flag: present.get(flag) for flag in released} == released


def test_subcommands_and_their_options():
    for name, flags in RELEASE["subcommands"].items():
        assert set(flags.split()) <= subcommands()[name]._option_string_actions.keys(), name


def test_terminal_keys():
    assert set(RELEASE["terminal keys"].split()) <= BINDING_OF.keys()


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.command)
def test_widgets_resources_and_actions(program, desktop):
    present = names_in(program, desktop)
    present["widgets"] |= {f"{p}/Label" for p in NOW_LISTS if f"{p}/List" in present["widgets"]}
    for holder, names in RELEASE["names"][program.command].items():
        assert set(names.split()) - present[holder] <= WITHDRAWN, holder
