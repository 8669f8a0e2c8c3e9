"""The level and the rule that the sweepers remember."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from xpygames.apps.options.lastchoice import GAME_SETTINGS, LastChoice
from xpygames.play import background
from xpygames.rules.choice import Choice
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import LEVELS, Level, Rules
from xpygames.store import choice_path
from xpygames.store.choices import read_choice

SAMPLE = (Path(__file__).parent / "samples/v1/choice/xsweeper-choice.json").read_text()
STORED = Level(Grid(7, 12), 13)
USUAL = (LEVELS["expert"], Rules())


@pytest.fixture
def path(store):
    (store / "choices").mkdir(parents=True)
    (store / "choices/xsweeper.json").write_text(SAMPLE)
    return store / "choices/xsweeper.json"


def opening(*settings, misfit=""):
    return LastChoice("xsweeper", settings).opening(*USUAL, lambda grid: misfit)


def remember(choice):
    LastChoice("xsweeper", ()).remember(choice)
    background.wait()


def test_version_1_is_read_and_written(path):
    assert opening("cellSize", "resume") == (STORED, Rules(no_guess=True))
    assert read_choice(choice_path("ttysweeper")) == Choice()
    path.unlink()
    remember(Choice(STORED, True))
    assert path.read_text() == SAMPLE


def test_a_choice_changes_only_its_own_part(path):
    remember(Choice(level=LEVELS["club"]))
    assert opening() == (LEVELS["club"], Rules(no_guess=True))
    remember(Choice(no_guess=False))
    assert opening() == (LEVELS["club"], Rules())


def test_any_setting_of_the_game_beats_the_whole_choice(path):
    assert {opening(name) for name in GAME_SETTINGS} == {USUAL}


def test_a_size_that_does_not_fit_leaves_the_rule(path):
    assert opening(misfit="too wide") == (LEVELS["expert"], Rules(no_guess=True))


@pytest.mark.parametrize(
    "text", ["", SAMPLE[:70], SAMPLE.replace("13", "84"), SAMPLE.replace("true", "1")]
)
def test_damage_waits_for_the_next_choice(path, capfd, text):
    path.write_text(text)
    assert (opening(), path.read_text(), capfd.readouterr().err) == (USUAL, text, "")
    remember(Choice(level=STORED))
    assert opening() == (STORED, Rules())
    assert Path(f"{path}.damaged-1").read_text() == text
    assert "set aside" in capfd.readouterr().err


def test_a_newer_version_is_left_alone(path, capfd):
    path.write_text(newer := SAMPLE.replace('"version": 1', '"version": 2'))
    assert opening() == USUAL
    remember(Choice(level=STORED))
    assert path.read_text() == newer
    assert path.name in capfd.readouterr().err


ODD = st.none() | st.booleans() | st.integers(-1, 1001) | st.text(max_size=2) | st.just([])
SIZES = st.fixed_dictionaries(dict.fromkeys(("rows", "columns", "mines"), st.integers(0, 4) | ODD))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(ODD | st.fixed_dictionaries({"level": ODD | SIZES, "no_guess": st.booleans() | ODD}))
def test_any_data_opens_a_game_that_can_be_played(path, data):
    path.write_text(json.dumps({"format": "xpygames choice", "version": 1, "data": data}))
    (grid, mines), rules = opening()
    assert 2 <= min(grid) <= max(grid) <= 1000
    assert 0 <= mines < grid.size
    assert type(rules.no_guess) is bool
