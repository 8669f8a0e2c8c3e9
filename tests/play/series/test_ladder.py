"""The stages of the ladder, their lessons, and what a win opens."""

from hashlib import sha256
from itertools import pairwise

import pytest

from xpygames.play.crossing import CrossingSession
from xpygames.play.series import ladder
from xpygames.play.series.fields import STAGES, deal_stage
from xpygames.play.series.lessons import LESSONS, next_lesson
from xpygames.rules.chance import Chance
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import LEVELS
from xpygames.store import StoreError

NEW_WORDS = ("Get the man", "Only the lit cell", "to mark it", "Press Space", "1-1:", "1-2:")


def obey(game, advice):
    """Turn a lesson into a move."""
    if advice.cell is None:
        return ("walk", game.man) if "Space" in advice.text else ("step", game.goal)
    return "step" if advice.kind == "safe" else "mined", advice.cell


def win(session):
    for cell in sorted(session.game.route):
        session.play("step", cell)
    assert session.game.outcome is Outcome.WON
    session.settle()


def test_the_stages_are_the_same_for_ever():
    fields = [sorted(deal_stage(number).mines) for number in range(1, len(STAGES) + 1)]
    assert sha256(repr(fields).encode()).hexdigest()[:16] == "c04a30509c53720f"


def test_the_stages_rise():
    assert all(a.level.grid.size <= b.level.grid.size for a, b in pairwise(STAGES))
    grades = [stage.grade for stage in STAGES[len(LESSONS) :]]
    assert grades == sorted(grades, key=["easy", "medium", "hard"].index)


@pytest.mark.parametrize("stage", range(1, len(LESSONS) + 1))
def test_a_stage_needs_its_lesson_and_no_later_one(stage):
    game, said = deal_stage(stage), ""
    while not game.outcome:
        advice = next_lesson(game, stage)
        said += advice.text
        game.play(*obey(game, advice))
    assert game.outcome is Outcome.WON
    assert [words in said for words in NEW_WORDS[stage - 1 :]] == [True] + [False] * (6 - stage)


@pytest.mark.parametrize("stage", range(1, len(LESSONS) + 1))
def test_the_lessons_lead_home_whatever_the_player_does_between_them(stage):
    for seed in range(20):
        game, chance = deal_stage(stage), Chance(seed)
        for _ in range(300):
            cell = chance.below(game.grid.size)
            game.play("mined" if cell in game.mines or not chance.below(4) else "step", cell)
            if game.outcome:
                break
            advice = next_lesson(game, stage)
            assert advice.cell is None or (advice.kind == "mine") == (advice.cell in game.mines)
            game.play(*(("mined", advice.cell) if "flag" in advice.text else obey(game, advice)))
            if game.outcome:
                break
        assert game.outcome is Outcome.WON


def test_a_win_opens_the_next_stage_and_the_best_stars_stay(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    session = CrossingSession(LEVELS["beginner"], False, None, lambda grid: "")
    with pytest.raises(StoreError, match="Win stage 1 first"):
        session.play_ladder(2)
    for uses_undo, stars in ((True, 1), (False, 3), (True, 3)):
        session.play_ladder(1)
        if uses_undo:
            session.play("step", 1)
            session.undo()
        win(session)
        assert ladder.best_stars() == {1: stars}
    session.play_ladder()
    session.play("step", 1)
    session.close()
    session = CrossingSession(LEVELS["beginner"], False, None, lambda grid: "")
    session.play_ladder()
    assert (session.series, session.game.man) == ("ladder 2", 1)
    session.close()
