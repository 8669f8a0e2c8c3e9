"""A session that is killed before any one call to the system loses at most its last moves."""

import threading

import pytest

from tests.faults.rigged import game_files, whereabouts
from tests.support.history import filed, new_session, play
from tests.support.store import BOARD, game, kill_at_every_point
from xpygames.play import autosave, background
from xpygames.play.filing import open_store
from xpygames.store import StoreError, historyreplays
from xpygames.store.unfinished import GameFile

pytestmark = pytest.mark.slow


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
    """The open cells of each game to resume and whether it is recovered, and the later results."""
    places = whereabouts("xsweeper")
    open_store()
    results = [entry.result for entry in filed()]
    assert sorted(results) == sorted(result for _, result in places.values() if result)
    assert all(historyreplays.replay_of(entry).board == BOARD for entry in filed())
    sessions = [resumed() for _ in game_files()]
    with pytest.raises(StoreError, match="no unfinished"):
        resumed()
    states = [
        (sum(map(each.game.is_open, (8, 1, 2))), each.fairness.is_recovered) for each in sessions
    ]
    for session in sessions:
        session.close()
    return (*sorted(states), *results[1:])


def assert_stages(store, work, *in_order):
    """The later the kill, the later the stage that is left, and each is left by some kill.

    A game is filed while the next is saved, in two threads, so those stages have no order.
    """
    seen = [what_is_left() for _ in kill_at_every_point(store, work)]
    assert set(seen) == set(in_order)
    ranks = [in_order.index(stage[-1:]) for stage in seen]
    assert sorted(ranks) == ranks


CLOSED, RECOVERED = (1, False), (1, True)


def test_during_autosaves(store):
    def work():
        session = begun()
        move_and_save(session, "open", 1)
        session.close()

    assert_stages(store, work, (), (RECOVERED,), ((2, True),), ((2, False),))


def test_while_a_lost_game_goes_from_its_file_into_the_history(store):
    def work():
        session = resumed()
        session.settle()
        move_and_save(session, "open", 6)

    begun().close()
    assert_stages(store, work, (CLOSED,), (RECOVERED,), ("lost",))


def test_while_a_game_is_given_up_for_another(store):
    def work():
        session = resumed()
        session.settle()
        session.new_game()
        session.game.lay(BOARD)
        session.play("open", 8)
        session.settle()

    begun().close()
    assert_stages(store, work, (CLOSED,), (RECOVERED,), ("abandoned",), (RECOVERED, "abandoned"))


def test_while_an_end_is_taken_back(store):
    """The loss counts before the game can be resumed as practice."""

    def work():
        session = resumed()
        session.settle()
        session.play("open", 6)
        session.undo()
        session.settle()

    begun().close()
    assert_stages(store, work, (CLOSED,), (RECOVERED,), ("lost",), (RECOVERED, "lost"))


def test_while_the_first_game_makes_the_history_and_its_backup(store):
    def work():
        session = resumed()
        session.settle()
        move_and_save(session, "open", 6)

    begun().close()
    for path in store.glob("history*"):
        path.unlink()
    [game_id], seen = game_files(), set()
    for _ in kill_at_every_point(store, work):
        seen.add(place := whereabouts("xsweeper")[game_id])
        open_store()
        assert [entry.id for entry in filed()] == [game_id] * (place[0] != "resumable")
    assert seen == {("resumable", None), ("waiting", "lost"), ("filed", "lost")}


def test_clearing_away_after_a_kill_does_not_cost_a_new_game_its_first_save(store, monkeypatch):
    """A lock that is made but not yet taken looks like one that a kill has left."""
    new = GameFile("xsweeper")
    leftover = GameFile("xsweeper", new.id)
    assert leftover.lock()
    monkeypatch.setattr("time.sleep", lambda _: leftover.remove())
    new.write(game())
    new.unlock()
    assert game_files() == {new.id}


def test_no_autosave_follows_an_ending_when_the_disk_is_slow(store, monkeypatch):
    """After a kill, such a game would be in the history and could be resumed as well."""
    disk, last_written, write = threading.Event(), {}, GameFile.write

    def note_and_write(file, replay, ending=None):
        last_written[file.id] = ending and ending.result
        write(file, replay, ending)

    monkeypatch.setattr(GameFile, "write", note_and_write)
    session = new_session()
    background.SAVING.start(disk.wait)
    for _ in range(2):
        session.new_game()
        session.game.lay(BOARD)
        for cell in (8, 6):
            session.play("open", cell)
            session.settle(waits=False)
    disk.set()
    session.close()
    assert list(last_written.values()) == ["lost", "lost"]
