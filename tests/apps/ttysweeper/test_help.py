"""The options of ttysweeper, and its three lists of them and of the keys."""

import re
import subprocess

import pytest

from tests.support import ROOT
from tests.support.terminal import TtySweeper, environment
from xpygames import __version__
from xpygames.apps.ttysweeper.keys import BINDINGS
from xpygames.apps.ttysweeper.options import OPTIONS

PAGE = ROOT / "man/ttysweeper.6"


def run(home, *options):
    return subprocess.run(
        ["ttysweeper", *options],
        env=environment(home),
        cwd=home,
        input="",
        capture_output=True,
        text=True,
    )


def tags_in(section):
    text = PAGE.read_text().replace("\\-", "-").partition(f".SH {section}\n")[2].partition(".SH")[0]
    return re.findall(r"^\.T[PQ]\n\.\w+ (.*)", text, re.MULTILINE)


def test_the_page_matches_the_tables():
    assert tags_in("KEYS") == [" ".join(binding.keys) for binding in BINDINGS]
    assert [tag.split()[0] for tag in tags_in("OPTIONS")] == [option.flag for option in OPTIONS]
    lint = subprocess.run(["mandoc", "-Tlint", "-Wwarning", PAGE], capture_output=True, text=True)
    assert (lint.returncode, lint.stdout) == (0, "")


def test_help_and_version(tmp_path):
    text = run(tmp_path, "--he").stdout
    assert re.findall(r"^  (-\w+)", text, re.MULTILINE) == [option.flag for option in OPTIONS]
    assert "X option" not in text
    assert run(tmp_path, "-v").stdout == f"ttysweeper (xpygames) {__version__}\n"


def test_the_list_of_keys_is_whole_and_turns_pages_when_it_must(tmp_path):
    with TtySweeper(tmp_path) as game:
        game.expect("99 mines")
        game.resize(len(BINDINGS) + 2, 80)
        game.send("?")
        game.expect("Any key")
        shown = [line.split() for line in game.lines[: len(BINDINGS)]]
        assert shown == [f"{binding.key_names} {binding.help}".split() for binding in BINDINGS]
        game.resize(len(BINDINGS), 80)
        game.expect("Space: more")
        game.send(" ")
        game.expect(BINDINGS[-1].help)
        game.send("f")
        game.expect("Mines 99")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "standard input is not a terminal"),
        (["-rows", "1001"], '-rows must be a number from 2 to 1000, not "1001"'),
        (["-columns", "\x1b[2J"], r'-columns must be a number from 2 to 1000, not "\x1b[2J"'),
        (["-mines", "480"], "mines must be from 0 to 479"),
        (["-seed", "9" * 5000], "-seed must be a number"),
        (["-level", "hard"], "-level must be one of beginner, "),
        (["-firstclick", ""], "-firstclick must be one of safe, opening, any"),
        (["-display", ":0"], 'unknown option "-display"'),
        (["-r"], "ambiguous option"),
        (["-board", "absent"], "absent"),
        (["-board", ""], "needs the name of a file"),
        (["-replay", "last"], "no game of xsweeper has been played to its end"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, options, message):
    result = run(tmp_path, *options)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("ttysweeper: ")
    assert message in result.stderr.splitlines()[0]
