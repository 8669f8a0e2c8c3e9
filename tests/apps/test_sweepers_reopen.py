"""The sweepers open with what was last chosen in them."""

import os
import re
from pathlib import Path
from unittest import mock

import pytest

from tests.support.terminal import TtySweeper
from tests.support.xsweeper import start
from xpygames.apps.options.lastchoice import GAME_SETTINGS
from xpygames.apps.ttysweeper.options import OPTIONS
from xpygames.apps.xmines import XMines
from xpygames.rules.choice import Choice
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Level
from xpygames.store import choice_path
from xpygames.store.choices import add_choice


def store_choice(desktop, level, no_guess=None):
    with mock.patch.dict(os.environ, desktop.environment, clear=True):
        add_choice(path := choice_path("xsweeper"), Choice(level, no_guess))
        return Path(path)


def opened(desktop, *options):
    game = start(desktop, *options)
    found = " ".join(game.status.split())
    assert game.finish() == ""
    return found


def test_every_level_has_a_key_and_the_last_one_comes_back(desktop):
    game = start(desktop)
    keys = ("v", "i", "e", "n", "Shift+n", "m", "Shift+m", "Shift+v")
    for key, level in zip(keys, LEVELS.values(), strict=True):
        game.point("message")
        game.press(key)
        assert str(level) in game.status
    game.press("Shift+p")
    assert game.finish() == ""
    again, asked = start(desktop), ("-level", "club", "-noguess")
    assert "8x8, 10 mines, no guessing" in " ".join(again.status.split())
    picture = again.look()
    again.finish()
    assert start(desktop, *asked).look() == picture


def test_only_what_is_chosen_in_the_window_is_remembered(desktop):
    game = start(desktop, "-noguess")
    game.choose("game", "s")
    game.finish()
    game = start(desktop, "-level", "m")
    game.click("restart")
    game.finish()
    status = opened(desktop, "-cellsize", 20, "-xrm", "*boardFile:")
    assert "10x10, 15 mines" in status
    assert "no guessing" not in status


@pytest.mark.parametrize("options", [("-seed", 0), ("-xrm", "*safeChord: off")])
def test_a_setting_beats_the_choice(desktop, options):
    store_choice(desktop, LEVELS["club"], True)
    status = opened(desktop, *options)
    assert "30x16, 99 mines" in status
    assert "no guessing" not in status


def test_a_size_that_does_not_fit_is_passed_over(desktop):
    store_choice(desktop, Level(Grid(2, 250), 9))
    assert "30x16, 99 mines" in opened(desktop, "-cellsize", 140)
    assert "is of no use: " in desktop.run("xsweeper", "-cellsize", "140", "-explain").stdout


def test_the_reports_tell_of_the_choice(desktop):
    path = store_choice(desktop, Level(Grid(7, 12), 13), True)
    heading = f"The level last chosen in the window is 12x7, 13 mines.\n    from {path}\n"
    assert f"{heading}    takes effect" in desktop.run("xsweeper", "-explain").stdout
    beaten = desktop.run("xsweeper", "-explain", "-flagswin").stdout
    assert f"{heading}    is left out, because you set flagsWin" in beaten
    listing = desktop.run("xsweeper", "-printresources").stdout
    values = dict(re.findall(r"^!xsweeper\.(\w+): +(.*)", listing, re.MULTILINE))
    assert [values[n] for n in ("columns", "rows", "mines", "noGuess")] == ["12", "7", "13", "True"]
    path.write_text("{")
    assert "bad JSON" in desktop.run("xsweeper", "-explain").stdout
    assert path.read_text() == "{"


def test_ttysweeper_reopens_with_a_custom_size_and_the_rule(tmp_path):
    with TtySweeper(tmp_path) as game:
        game.expect("30x16, 99 mines")
        game.send("Pc12\r7\r13\r")
        game.expect("12x7, 13 mines")
        game.quit()
    with TtySweeper(tmp_path, "-nosafechord") as game:
        game.expect("30x16, 99 mines(?!, no guessing)")
        game.quit()
    with TtySweeper(tmp_path) as game:
        game.expect("12x7, 13 mines, no guessing")
        game.quit()


def test_each_setting_of_the_game_is_the_resource_of_an_option():
    options = (*OPTIONS, *XMines.options)
    assert set(GAME_SETTINGS) <= {option.specifier.lstrip(".") for option in options}
