"""Hints, odds, verdicts and no-guess deals, below any face."""

import pytest

from tests.support.history import tallies
from xpygames.play.coach import answers
from xpygames.play.coach.scene import Scene
from xpygames.play.sweeping import SweepSession
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import FLAG, LEVELS, Level, Rules
from xpygames.solvers.budget import Budget
from xpygames.solvers.position import Position
from xpygames.solvers.search import finish

FAIR = Rules(no_guess=True)
LEVEL = LEVELS["intermediate"]


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


def new_session(level=LEVEL, rules=FAIR, seed=None):
    return SweepSession(level, rules, seed, lambda grid: "")


def rest(session):
    while session.coach.is_busy:
        session.work()
    session.settle()
    return " ".join(session.status)


def win(session):
    for cell in session.game.grid.cells_except(session.game.board.mines):
        session.play("open", cell)
    rest(session)


def scene(text, mines, **more):
    position = Position.parse(text, mines)
    return Scene(position.grid, mines, position.cells, **more)


@pytest.mark.parametrize("seed", range(3))
def test_hints_alone_win_a_no_guess_game(seed):
    session = new_session(seed=seed)
    session.play("open", 0)
    rest(session)
    while not session.game.outcome:
        session.hint(session.pointed_cell)
        rest(session)
        advice = session.coach.advice
        assert advice.kind == ("mine" if session.game.is_mine(advice.cell) else "safe")
        session.play("mark" if advice.kind == "mine" else "open", advice.cell)
    assert session.game.outcome is Outcome.WON


def test_moves_during_a_deal_are_kept_and_a_new_game_ends_the_deal():
    calm, hasty = new_session(seed=5), new_session(seed=5)
    calm.play("open", 0)
    rest(calm)
    mines = calm.game.board.mines
    title = "16x16, 40 mines, no guessing. No record: the deal has a seed."
    safe, mine = max(LEVEL.grid.cells_except(mines)), max(mines)
    for move in (("open", 0), ("open", safe), ("mark", mine)):
        hasty.play(*move)
    assert hasty.status == ["Dealing a no-guess field..."]
    assert rest(hasty) == title
    assert (hasty.game.is_open(safe), hasty.game.shown[mine]) == (True, FLAG)
    hasty.new_game()
    hasty.play("open", 0)
    hasty.new_game()
    assert (rest(hasty), hasty.game.board) == (title, None)


def test_a_seeds_next_field_does_not_depend_on_how_far_the_last_deal_got():
    calm, hasty = new_session(seed=5), new_session(seed=5)
    for session in (calm, hasty):
        session.play("open", 0)
    rest(calm)
    for session in (calm, hasty):
        session.new_game()
        session.play("open", 0)
        rest(session)
    assert hasty.game.board == calm.game.board is not None


def test_a_no_guess_game_is_its_own_rule_set_after_resume_and_in_a_replay():
    session = new_session(rules=FAIR._replace(first_click="any"))
    session.play("open", 0)
    rest(session)
    session.close()
    session = new_session(rules=Rules())
    session.resume()
    win(session)
    assert [(c.first_click, c.switches) for c in tallies()] == [("opening", ("noguess",))]
    session = new_session()
    session.watch("best")
    assert session.status == ["Replay: 16x16, 40 mines, no guessing"]


def test_a_field_that_cannot_be_fair_says_so_and_counts_as_ordinary():
    session = new_session(Level(Grid(2, 2), 1))
    session.play("open", 0)
    assert rest(session) == "No fair field was found. This one may need a guess."
    win(session)
    assert [(c.first_click, c.switches) for c in tallies()] == [("safe", ())]


@pytest.mark.parametrize("help_", ["hint", "odds", "odds left on", "verdict"])
def test_a_hint_or_odds_cost_the_record_and_a_verdict_does_not(help_):
    session = new_session(Level(Grid(3, 3), 6), Rules())
    if help_ == "odds left on":
        session.switch_odds()
        session.new_game()
    session.play("open", 4)
    if help_ == "hint":
        session.hint(0)
    if help_ == "odds":
        session.switch_odds()
        session.switch_odds()
    session.play("open", min(session.game.board.mines))
    notices = {"verdict": "", "hint": " No record: a hint was given."}
    notice = notices.get(help_, " No record: the odds were shown.")
    verdict = f"Boom! That was a mine. The guess was forced: 75% risk.{notice}"
    assert rest(session) == f"{verdict} 3BV 1/3"
    assert bool(tallies()) == (help_ == "verdict")


def test_what_a_fatal_chord_opened_is_no_part_of_the_verdict():
    session = new_session(rules=Rules())
    session.play_board(Board(Grid(2, 3), frozenset({1})))
    for move in (("open", 0), ("mark", 3), ("chord", 0)):
        session.play(*move)
    rest(session)
    assert session.coach.advice.lit == {0}


def test_only_a_proof_shows_0_or_100():
    assert finish(answers.percents(scene(".1.1." + "." * 400, 2))) == {0: 1, 2: 99, 4: 1}
    assert set(finish(answers.percents(scene(".10.", 1))).values()) == {0, 100}


def test_a_crossing_gets_only_cells_within_reach():
    advice = finish(answers.hint(scene("1...\n....", 1, goal=7), None))
    assert (advice.kind, advice.cell) == ("guess", 5)
    walled = scene("3..\n...\n...", 3, goal=8, flags={1, 3, 4})
    assert finish(answers.hint(walled, None)).text == "Every cell within reach is a mine."


def test_a_proven_mine_is_no_forced_guess():
    advice = finish(answers.verdict(scene(".10001...", 3, near=0)))
    assert advice.text.startswith("That mine was proven: ")


def test_a_position_that_is_too_hard_is_said_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(Budget.__init__, "__defaults__", (0,))
    session = new_session(rules=Rules())
    session.play_board(Board(Grid(3, 3), frozenset({0, 8})))
    session.play("open", 4)
    session.hint(4)
    assert rest(session) == "No easy proof, and the rest is too hard to work out."
    session.switch_odds()
    assert rest(session) == "The odds are too hard to work out."
    session.play("open", 0)
    assert rest(session).startswith("Boom! That was a mine. The position is too hard to judge.")
