"""Moving through a replay."""

import pytest
from hypothesis import HealthCheck, given
from hypothesis import strategies as st

from tests.play.coach.test_coach import rest
from tests.play.test_session import Clock
from tests.support.history import tallies
from tests.support.mutation import examples
from xpygames.play.sweeping import SweepSession
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import FLAG, LEVELS, Rules

BOARD = Board(Grid(3, 4), frozenset({1, 3, 10}))
# A second apart. The third does nothing, and the last loses.
MOVES = [("open", 0), ("mark", 1), ("chord", 11), ("chord", 0), ("open", 8), ("open", 3)]


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


def watching():
    clock = Clock()
    session = SweepSession(LEVELS["beginner"], Rules(), None, lambda grid: "", clock)
    session.play_board(BOARD)
    for move in MOVES:
        session.play(*move)
        clock.seconds += 1
    session.settle()
    session.watch("last")
    return session, session.playback, clock


def test_speed_and_pause_govern_the_moves():
    session, playback, clock = watching()
    playback.change_speed(2)
    clock.seconds += 0.75
    session.advance()
    assert (playback.place, session.milliseconds, session.seconds_to_wake()) == (2, 1500, 0.25)
    session.switch_pause()
    session.pause_while_hidden(True)
    session.pause_while_hidden(False)
    clock.seconds += 60
    session.advance()
    assert (playback.place, session.is_paused, session.seconds_to_wake()) == (2, False, None)
    session.switch_pause()
    clock.seconds += 60
    session.advance()
    assert (session.game.outcome, session.milliseconds) == (Outcome.LOST, 5000)
    session.switch_pause()
    assert (playback.place, playback.is_running, session.game.outcome) == (0, True, None)


def test_steps_skip_the_moves_that_did_nothing():
    _, playback, _ = watching()
    places = []
    for step in [playback.step_forward] * 6 + [playback.step_back] * 6:
        step()
        places.append(playback.place)
    assert places == [1, 2, 4, 5, 6, 6, 5, 4, 2, 1, 0, 0]


SEEKS = st.one_of(
    st.tuples(st.just("seek_time"), st.integers(-999, 6000)),
    st.tuples(st.just("seek_move"), st.integers(-1, 8)),
    st.tuples(st.just("seek_before"), st.integers(0, 5)),
    st.tuples(st.just("seek_share"), st.floats(0, 1)),
    st.tuples(st.sampled_from(["step_back", "step_forward", "switch_pause", "advance"])),
)


@examples(40, suppress_health_check=list(HealthCheck))
@given(st.lists(SEEKS, max_size=12))
def test_any_seek_shows_a_prefix_and_names_the_cells_that_changed(seeks):
    session, playback, _ = watching()
    replay = playback.replay
    for name, *arguments in seeks:
        game, before = session.game, bytes(session.game.shown)
        changed = set(getattr(playback, name)(*arguments))
        shown = session.game.shown
        assert shown == replay._replace(moves=replay.moves[: playback.place]).end().shown
        assert session.game is not game or changed >= {
            c for c in range(12) if shown[c] != before[c]
        }
        times = [0, *(move.milliseconds for move in replay.moves), playback.duration]
        assert times[playback.place] <= playback.milliseconds <= times[playback.place + 1]


def test_odds_follow_a_seek_and_a_hint_pauses():
    session, playback, _ = watching()
    playback.seek_time(0)
    session.switch_odds()
    rest(session)
    assert session.coach.percents == {1: 33, 4: 33, 5: 33}
    playback.seek_time(3000)
    session.hint(0)
    rest(session)
    assert session.coach.percents[1] == 100
    assert (playback.is_running, session.coach.advice.kind) == (False, "safe")


def test_playing_on_is_practice_at_the_usual_speed():
    session, playback, clock = watching()
    playback.change_speed(3)
    playback.seek_move(6)
    session.play_on()
    assert session.playback and "Step back" in " ".join(session.status)
    playback.seek_move(2)
    session.play_on()
    clock.seconds += 1
    assert (session.playback, session.milliseconds, session.game.shown[1]) == (None, 2000, FLAG)
    for cell in BOARD.grid.cells_except(BOARD.mines):
        session.play("open", cell)
    assert "No record: it was shown as a replay" in rest(session)
    assert session.game.outcome is Outcome.WON and not tallies()
