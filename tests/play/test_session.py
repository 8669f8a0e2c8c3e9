"""The clock of a minesweeper game, and which games count."""

import pytest

from tests.support.history import tallies
from xpygames.play import background
from xpygames.play.sweeping import SweepSession
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level, Rules

# Too dense for a flood, so the first click never ends the game.
LEVEL = Level(Grid(3, 3), 6)


class Clock:
    seconds = 100.0

    def __call__(self):
        return self.seconds


@pytest.fixture
def clock(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return Clock()


def new_session(clock, seed=None):
    return SweepSession(LEVEL, Rules(), seed, lambda grid: "", clock)


def win(session, clock, seconds):
    session.play("open", 4)
    clock.seconds += seconds
    for cell in LEVEL.grid.cells_except(session.game.board.mines):
        if not session.game.is_open(cell):
            session.play("open", cell)
    session.settle()


def test_the_clock_runs_from_the_first_open_cell_to_the_end(clock):
    session = new_session(clock)
    session.play("mark", 0)
    clock.seconds += 5
    assert (session.milliseconds, session.seconds_to_next_change()) == (0, None)
    session.play("open", 4)
    clock.seconds += 1.25
    assert (session.milliseconds, session.seconds_to_next_change()) == (1250, 0.75)
    win(session, clock, 0.25)
    clock.seconds += 9
    assert (session.milliseconds, session.seconds_to_next_change()) == (1500, None)
    assert session.status == ["Won in 1.500 s. A record!", "3BV 3, 3BV/s 2.00, efficiency 60%"]


def test_only_a_better_time_is_a_record(clock):
    session = new_session(clock)
    for seconds, is_record in ((4, True), (5, False), (3, True)):
        session.new_game()
        win(session, clock, seconds)
        assert ("A record!" in session.status[0]) == is_record
    session.watch("best")
    assert session.playback.replay.milliseconds == 3000


@pytest.mark.parametrize("help_", ["seed", "board", "secret", "saved board", "resumed seed"])
def test_a_helped_game_counts_for_nothing(clock, tmp_path, help_):
    session = new_session(clock, 1 if "seed" in help_ else None)
    if help_ == "board":
        session.play_board(Board(LEVEL.grid, frozenset({0, 1, 2, 6, 7, 8})))
    session.knows_secret = help_ == "secret"
    session.play("open", 4)
    if help_ == "saved board":
        session.save_board(str(tmp_path / "board"))
    if help_ == "resumed seed":
        session.close()
        session = new_session(clock)
        session.resume()
    win(session, clock, 1)
    causes = {
        "board": "the field is known",
        "secret": "the secret is on",
        "saved board": "it was saved to a file",
    }
    cause = causes.get(help_, "the deal has a seed")
    assert session.status[0] == f"Won in 1.000 s. No record: {cause}."
    assert not tallies()


def test_a_resumed_game_keeps_its_time_and_can_set_a_record(clock):
    session = new_session(clock)
    session.play("open", 4)
    clock.seconds += 7
    session.close()
    clock.seconds += 1000
    session = new_session(clock)
    session.resume()
    win(session, clock, 1)
    assert session.status[0] == "Won in 8.000 s. A record!"


def test_a_replay_keeps_time_takes_no_moves_and_counts_for_nothing(clock):
    session = new_session(clock)
    win(session, clock, 2)
    ending, records = bytes(session.game.shown), tallies()
    session.watch("last")
    assert set(session.advance()) == {4}
    clock.seconds += 1.5
    assert (list(session.play("mark", 0)), list(session.advance())) == ([], [])
    assert session.seconds_to_next_change() == 0.5
    clock.seconds += 0.5
    session.advance()
    session.close()
    assert (session.game.shown, session.status[0]) == (ending, "Won in 2.000 s.")
    assert tallies() == records


def test_a_win_by_flags_with_no_cell_open_has_no_time_to_keep(clock):
    session = SweepSession(LEVEL, Rules("any", flags_win=True), None, lambda grid: "", clock)
    for mine in session.game.board.mines:
        session.play("mark", mine)
    session.settle()
    assert session.status[0] == "Won in 0.000 s. No record: the clock never ran."
    assert not tallies()


def test_a_game_left_for_a_new_one_is_counted_at_the_first_move_of_that(clock):
    session = new_session(clock)
    session.play("open", 4)
    session.new_game()
    session.settle()
    background.wait()
    assert not tallies()
    session.play("mark", 0)
    session.close()
    assert [(tally.games, tally.wins) for tally in tallies().values()] == [(1, 0)]


def test_a_hint_that_waits_for_a_deal_does_not_pass_to_the_next_game(clock):
    session = SweepSession(Level(Grid(9, 9), 10), Rules(no_guess=True), 1, lambda grid: "", clock)
    for is_given_up in (False, True):
        session.new_game()
        session.play("open", 40)
        session.hint(40)
        if is_given_up:
            session.new_game()
            session.play("open", 40)
        while session.coach.is_busy:
            session.work()
        assert (session.coach.advice is None) == is_given_up
