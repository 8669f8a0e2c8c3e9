"""Grades in xsweeper, ttysweeper and `xpygames deal`, and in what they store."""

import json

import pytest

from tests.support.grading import grade_of
from tests.support.terminal import TtySweeper
from tests.support.tool import run_tool
from tests.support.xsweeper import last_game, start
from xpygames.play.stats.kinds import MINE_KINDS
from xpygames.rules.board import Board
from xpygames.rules.choice import Choice
from xpygames.rules.crossing import CrossingRules
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import LEVELS, Rules
from xpygames.store import StoreError
from xpygames.store.choices import read_choice
from xpygames.store.formats.replays import REPLAY_FORMATS

GRADED = {
    "xsweeper": Rules(no_guess=True, grade="hard", series="daily 2026-12-29"),
    "xmines": CrossingRules(True, "easy", "ladder 7", True),
}


def printed_mines(*options):
    done = run_tool("deal", "-level", "beginner", "-seed", "4", *options)
    return {cell for cell, sign in enumerate("".join(done.stdout.split())) if sign == "*"}


def test_xsweeper_plays_the_field_that_deal_prints(desktop):
    mines = printed_mines("-grade", "hard")
    assert grade_of(9, 9, mines, 40) == "hard"
    game = start(desktop, "-level", "beginner", "-seed", 4, "-grade", "Hard")
    game.click((4, 4))
    game.wait_for_status("9x9, 10 mines, hard")
    game.click(divmod(min(mines), 9))
    assert game.finish() == ""
    replay = last_game(desktop)
    assert (replay.board.mines, replay.rules.grade) == (mines, "hard")


def test_the_menu_chooses_a_grade_and_it_comes_back(desktop):
    game = start(desktop)
    game.choose("game", "medium")
    game.wait_for_status("99 mines, medium")
    game.finish()
    game = start(desktop)
    game.wait_for_status("99 mines, medium")
    game.choose("game", "ungraded")
    game.wait_for_status("99 mines, no guessing")
    game.choose("game", "hard")
    game.choose("game", "noguess")
    game.finish()
    assert start(desktop).status.strip() == "30x16, 99 mines"


def test_ttysweeper_steps_through_the_grades_and_remembers(tmp_path):
    with TtySweeper(tmp_path) as game:
        game.expect("30x16, 99 mines")
        for word in ("easy", "medium", "hard", "no guessing", "easy"):
            game.send("G")
            game.expect(f"99 mines, {word}")
        game.quit()
    with TtySweeper(tmp_path) as game:
        game.expect("99 mines, easy")
        game.quit()


def test_a_field_without_the_grade_says_so(tmp_path):
    with TtySweeper(tmp_path, "-rows", "101", "-columns", "100", "-grade", "hard") as game:
        game.expect("mines, hard")
        game.send("g")
        game.expect("No hard field was found. This one needs no guess.")
        game.quit()


def test_deal_for_xmines():
    mines = printed_mines("-game", "xmines", "-grade", "medium")
    assert grade_of(9, 9, mines, 0, True) == "medium"
    done = run_tool("deal", "-game", "xmines", "-cell", "1,1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "starts at the top left" in done.stderr


def test_a_choice_without_a_grade_opens(tmp_path):
    (path := tmp_path / "choice.json").write_text(
        '{"format": "xpygames choice", "version": 1, "data": {"level": null, "no_guess": true}}'
    )
    assert read_choice(str(path)) == Choice(no_guess=True)


def test_grades_and_series_have_their_own_records():
    found = [MINE_KINDS[g].category_of(LEVELS["s"], rules).switches for g, rules in GRADED.items()]
    assert found == [("daily", "hard", "noguess"), ("easy", "ladder", "noguess", "rated")]


@pytest.mark.parametrize("game", GRADED)
def test_a_replay_keeps_and_checks_its_grade_and_series(game):
    document = REPLAY_FORMATS[game]
    replay = Replay(Board(Grid(4, 4), frozenset([7])), GRADED[game], (), 0, False)
    text = document.encode(replay).decode()
    assert document.decode(text, "file").rules == GRADED[game]
    for key, value in (
        ("grade", "harder"),
        ("no_guess", False),
        ("series", "daily 2026-02-30"),
        ("series", "ladder 0"),
    ):
        damaged = json.loads(text)
        damaged["data"][key] = value
        with pytest.raises(StoreError, match=key):
            document.unwrap(damaged, "file")
