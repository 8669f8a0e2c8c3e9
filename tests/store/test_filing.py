"""An ended game reaches the history once, whatever stands in its way at first."""

import errno
import json
import os
import resource
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.support.history import filed, new_session, play
from tests.support.store import contents, exit_code, fork, game, kill_at_every_point
from xpygames.play import filing
from xpygames.play.stats import kinds
from xpygames.play.stored import resumable
from xpygames.store import StoreError, database, files, locks
from xpygames.store.unfinished import Ending, GameFile, saved_games

WON = Ending("won", "2026-03-01 12:00:00", "ann")


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(filing, "_LOCK_SECONDS", 0.02)
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.02)


def times():
    return [each.milliseconds for each in filed()]


def leave_ended(milliseconds, ending=WON):
    file = GameFile("xsweeper")
    file.write(game(milliseconds), ending, saved_at=milliseconds)
    file.unlock()
    return Path(file.path)


def next_start():
    session = new_session()
    session.filer.file_leftovers()
    session.settle()
    return session


@contextmanager
def full_disk(store, room=5000):
    """There is room for a game's file, but for no page of the history."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def held_lock(store):
    lock = locks.try_lock(str(store / "lock"))
    yield
    os.close(lock.descriptor)


@contextmanager
def open_transaction(store, begin="BEGIN IMMEDIATE"):
    with closing(sqlite3.connect(store / "history.sqlite", isolation_level=None)) as other:
        other.execute(begin)
        other.execute("SELECT count(*) FROM games").fetchall()
        yield


HINDRANCES = [full_disk, held_lock, open_transaction]


@pytest.mark.parametrize("hindrance", [*HINDRANCES, lambda store: full_disk(store, 0)])
def test_hindered_games_are_filed_later_by_themselves_in_order(store, capsys, hindrance):
    play(session := new_session(), 3000)
    with hindrance(store):
        play(session, 2000, wins=False)
        play(session, 1000)
        assert "Not saved yet." in session.status[0]
        assert times() == [3000]
    assert "cannot write" in capsys.readouterr().err
    for _ in ("start the try", "see how it went"):
        session.moment[0] += session.seconds_to_wake() + 0.001
        session.settle()
    assert times() == [3000, 2000, 1000]
    assert session.status[0] == "Won in 1.000 s. A record!"
    assert (session.seconds_to_wake(), os.listdir(store / "unfinished")) == (None, [])
    assert not list(store.glob("*damaged*"))


@pytest.mark.parametrize("hindrance", HINDRANCES)
def test_hindered_games_are_filed_by_the_next_start(store, hindrance):
    def run():
        with hindrance(store):
            play(session := new_session(), 2000)
            play(session, 1000)
            session.close()

    play(new_session(), 3000)
    assert exit_code(fork(run)) == 0
    assert (times(), list(resumable("xsweeper"))) == ([3000], [])
    next_start()
    next_start()
    assert (times(), os.listdir(store / "unfinished")) == ([3000, 2000, 1000], [])


def test_quitting_tries_once_more(store):
    play(session := new_session(), 2000)
    with full_disk(store, 0):
        play(session, 1000)
    session.close()
    assert times() == [2000, 1000]


def test_a_full_disk_gives_up_the_spare_room_for_a_games_file(store, monkeypatch):
    def write(path, data):
        if (store / "spare").exists():
            raise StoreError("full") from OSError(errno.ENOSPC, "full")
        real(path, data)

    (file := GameFile("xsweeper")).write(game(1))
    assert (store / "spare").exists()
    real = files.write_atomically
    monkeypatch.setattr(files, "write_atomically", write)
    file.write(game(2), WON)
    file.unlock()
    next_start()
    assert times() == [2]


def test_an_open_reader_holds_nothing_up(store, capsys):
    play(session := new_session(), 2000)
    with open_transaction(store, "BEGIN"):
        play(session, 1000)
        assert (times(), session.status[0]) == ([2000, 1000], "Won in 1.000 s. A record!")
    assert capsys.readouterr().err == ""


def test_a_kill_at_any_point_files_the_game_once(store):
    play(new_session(), 2000)
    leave_ended(1)
    for _ in kill_at_every_point(store, filing.open_store):
        filing.open_store()
        assert (times(), saved_games()) == ([2000, 1], [])


def test_a_death_inside_a_write_leaves_the_old_file_and_a_draft_that_is_cleared_later(store):
    def work():
        signal.signal(signal.SIGXFSZ, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
        with full_disk(store, 50):
            file.write(game(2))

    (file := GameFile("xsweeper")).write(game(1))
    file.unlock()
    assert exit_code(fork(work)) == -signal.SIGKILL
    [draft] = store.rglob(".*")
    assert (draft.stat().st_size, file.replay_in(file.read())) == (50, game(1))
    os.utime(draft, (0, 0))
    assert len(saved_games()) == 1 and not draft.exists()


def test_a_newer_releases_game_holds_up_no_other(capsys):
    path = leave_ended(1)
    envelope = json.loads(path.read_text())
    envelope["data"]["replay"]["version"] = 99
    path.write_text(newer := json.dumps(envelope))
    leave_ended(2)
    play(next_start(), 3000)
    assert (times(), path.read_text()) == ([2, 3000], newer)
    assert capsys.readouterr().err.count("newer xpygames") == 1


def test_a_fault_in_one_games_figures_keeps_its_file_and_holds_up_no_other(
    store, monkeypatch, capsys
):
    def figures(replay):
        if replay.milliseconds == 1:
            raise TypeError("a fault")
        return real(replay)

    real, path = kinds.Statistics, leave_ended(1)
    with monkeypatch.context() as patch:
        patch.setattr(kinds, "Statistics", figures)
        play(next_start(), 3000)
    assert (times(), path.exists()) == ([3000], True)
    assert "TypeError: a fault" in capsys.readouterr().err
    next_start()
    assert times() == [3000, 1] and not list(store.rglob("*damaged*"))


def test_games_are_filed_though_they_can_have_no_file(store, capsys):
    store.mkdir(parents=True)
    (store / "unfinished").touch()
    play(session := new_session(), 2000)
    play(session, 1000)
    assert (times(), session.status[0]) == ([2000, 1000], "Won in 1.000 s. A record!")
    assert "unfinished" in capsys.readouterr().err


def test_a_player_is_any_text():
    leave_ended(1, WON._replace(player="\udcff\x1b[2J'{0}%s"))
    next_start()
    assert [each.player for each in filed()] == ["?\x1b[2J'{0}%s"]


def test_an_impossible_ending_is_set_aside(store):
    data = (path := leave_ended(1, WON._replace(ended="today"))).read_bytes()
    next_start()
    assert (times(), contents(store / "unfinished")) == ([], {Path(f"{path}.damaged-1"): data})
