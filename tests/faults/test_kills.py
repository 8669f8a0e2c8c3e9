"""A session that is killed before any one call to the system loses at most its last moves."""

import pytest

from tests.support.history import new_session, play
from tests.support.store import BOARD, kill_at_every_point
from xpygames.play import autosave, background
from xpygames.play.history import HISTORY
from xpygames.store import StoreError, records
from xpygames.store.history import Filter


@pytest.fixture
def store(tmp_path, monkeypatch, capfd):
    """The data folder, with one won game."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    play(new_session())
    yield tmp_path / "xpygames"
    assert capfd.readouterr().err == ""


def move_and_save(session, kind, cell):
    session.play(kind, cell)
    session.moment[0] += autosave.DELAY_SECONDS
    session.settle()
    background.wait()


def begun():
    session = new_session()
    session.game.lay(BOARD)
    move_and_save(session, "open", 8)
    return session


def resumed():
    session = new_session()
    session.resume()
    return session


def what_is_left():
    """The cells that are open in the game to resume, whether it is recovered, and the counts."""
    [tally] = records.read_records().values()
    entries = HISTORY.entries(Filter(), 9, 0)
    assert all(HISTORY.replay(entry.number).board == BOARD for entry in entries)
    try:
        session = resumed()
    except StoreError as problem:
        assert "no unfinished" in str(problem)
        return None, len(entries), tally.games
    opened = sum(map(session.game.is_open, (8, 1, 2)))
    state = opened, session.fairness.is_recovered
    session.close()
    return state, len(entries), tally.games


def test_during_autosaves(store):
    def work():
        session = begun()
        move_and_save(session, "open", 1)
        session.close()

    seen = [what_is_left() for _ in kill_at_every_point(store, work)]
    in_order = [(None, 1, 1), ((1, True), 1, 1), ((2, True), 1, 1), ((2, False), 1, 1)]
    assert sorted(seen, key=in_order.index) == seen and set(seen) == set(in_order)


@pytest.mark.parametrize("ending", ["lost", "left"])
def test_while_a_game_goes_from_its_autosave_into_the_history(store, ending):
    """It is never both counted and still to be played."""

    def work():
        session = resumed()
        if ending == "left":
            session.new_game()
            session.game.lay(BOARD)
        session.play("open", 6 if ending == "lost" else 8)
        session.settle()
        background.wait()

    begun().close()
    seen = [what_is_left() for _ in kill_at_every_point(store, work)]
    in_order = [((1, False), 1, 1), ((1, True), 1, 1), (None, 1, 1), (None, 2, 1), (None, 2, 2)]
    assert sorted(seen, key=in_order.index) == seen and set(seen) == set(in_order)
