"""Nothing that was stored is lost, whatever happens to the process, the disk or the file."""

import json
import os
import resource
import signal
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.store import (
    BOARD,
    BOARD_TEXT,
    contents,
    exit_code,
    fork,
    game,
    kill_at_every_point,
)
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Rules
from xpygames.store import boards, files, records, replays
from xpygames.store.files import StoreError

LEVEL = game().level
NOBODY = 65534


def win(milliseconds):
    return records.record_game(game(milliseconds), Outcome.WON)


def tally():
    [only] = records.read_records().values()
    return only


def test_a_kill_while_recording_leaves_the_old_records_or_the_new(store):
    for milliseconds in range(2, 7):
        win(milliseconds)
    seen = set()
    for _ in kill_at_every_point(store, lambda: win(1)):
        now = tally()
        kept = [replays.read_replay(f"{store}/sweeper/best/{each.replay}") for each in now.times]
        seen.add((now.games, *(replay.milliseconds for replay in kept)))
        assert replays.last_replay() in (game(6), game(1))
    assert seen == {(5, 2, 3, 4, 5, 6), (6, 1, 2, 3, 4, 5)}


def test_a_kill_while_quitting_leaves_the_old_game_or_the_new(store):
    replays.keep_unfinished(game(1), None)
    path, _ = replays.newest_unfinished()
    deaths = kill_at_every_point(store, lambda: replays.keep_unfinished(game(2), path))
    assert {replays.newest_unfinished()[1] for _ in deaths} == {game(1), game(2)}


def limit_files_to(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_death_inside_a_write_leaves_a_draft_that_the_next_write_clears(store):
    def work():
        signal.signal(signal.SIGXFSZ, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
        limit_files_to(50)
        win(1)

    win(2)
    assert exit_code(fork(work)) == -signal.SIGKILL
    assert [path.stat().st_size for path in store.rglob(".*")] == [50]
    assert replays.last_replay() == game(2)
    assert win(1)
    assert not list(store.rglob(".*"))


def test_twenty_programs_that_finish_at_once_all_count(store):
    gate, opener = os.pipe()

    def work(milliseconds):
        os.close(opener)
        os.read(gate, 1)
        win(milliseconds)
        replays.keep_unfinished(game(milliseconds), None)

    pids = [fork(lambda n=n: work(n)) for n in range(20)]
    os.close(opener)
    os.close(gate)
    assert [exit_code(pid) for pid in pids] == [0] * 20
    assert tally()[:4] == (20, 20, 20, 20)
    assert [each.milliseconds for each in tally().times] == [0, 1, 2, 3, 4]
    kept = {replays.read_replay(str(path)) for path in store.glob("sweeper/unfinished/*")}
    assert kept == {game(n) for n in range(20)}


def assert_writes_fail_harmlessly(store, hinder, cause):
    def work():
        hinder(store)
        for write in (
            lambda: win(1),
            lambda: records.count_abandoned(LEVEL, Rules()),
            lambda: replays.keep_unfinished(game(1), unfinished),
            lambda: boards.write_board(f"{store}/board", BOARD),
        ):
            with pytest.raises(StoreError, match=f"^{store}.*: cannot write: {cause}"):
                write()
        assert records.best_replay(LEVEL, Rules()) == game(2)

    win(2)
    replays.keep_unfinished(game(2), None)
    unfinished, _ = replays.newest_unfinished()
    (store / "board").write_text("..\n.*\n")
    before = contents(store)
    assert exit_code(fork(work)) == 0
    assert contents(store) == before


@pytest.mark.parametrize("room", [0, 10])
def test_a_full_disk(store, room):
    assert_writes_fail_harmlessly(store, lambda _: limit_files_to(room), "File too large")


def test_a_read_only_folder(monkeypatch):
    def protect(store):
        for path in (store.parent, store, *store.rglob("*")):
            path.chmod(0o555)
        if os.getuid() == 0:  # modes do not bind root
            os.setuid(NOBODY)

    # Unlike tmp_path, this has no parent that is closed to other users.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        monkeypatch.setenv("XDG_DATA_HOME", folder)
        assert_writes_fail_harmlessly(Path(folder, "xpygames"), protect, "(Permission|.*read-only)")


def test_a_time_is_kept_even_if_its_replay_cannot_be(store, capsys):
    (store / "sweeper").mkdir(parents=True)
    (store / "sweeper/best").touch()
    assert win(7)
    assert tally().times[0].milliseconds == 7
    assert "sweeper/best" in capsys.readouterr().err


def test_a_lock_that_is_never_freed_costs_a_message(monkeypatch):
    def work():
        files._held_locks.clear()
        with pytest.raises(StoreError, match="another program holds it"):
            win(1)

    monkeypatch.setattr(files, "LOCK_PATIENCE", 0.05)
    with files.locked():
        assert exit_code(fork(work)) == 0


@pytest.mark.parametrize("name", ["records.json", "last.json"])
def test_damaged_files_are_set_aside_and_never_overwritten(store, capsys, name):
    win(1)
    path = store / "sweeper" / name
    damages = [b"", path.read_bytes()[:-9], b"[]", b"[" * 10**5, bytes(64), b"9" * 10**4]
    for damage in damages:
        path.write_bytes(damage)
        win(1)
    assert [each.read_bytes() for each in sorted(store.rglob("*.damaged-*"))] == damages
    assert capsys.readouterr().err.count(f"set aside as {name}.damaged-") == len(damages)


def test_files_from_a_newer_version_are_left_alone(store):
    win(2)
    for path in store.rglob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 99, "data": None}))
    before = contents(store)
    for attempt in (lambda: win(1), records.records_table, replays.last_replay):
        with pytest.raises(StoreError, match="newer xpygames"):
            attempt()
    assert contents(store) == before


@pytest.mark.parametrize("read", [boards.read_board, replays.read_replay])
def test_huge_and_endless_files_are_refused(tmp_path, read):
    def flood():
        os.close(outlet)
        with suppress(BrokenPipeError):
            while True:
                os.write(inlet, b".." * 2**15)

    with open(tmp_path / "huge", "wb") as huge:
        huge.truncate(2**30)
    outlet, inlet = os.pipe()
    pid = fork(flood)
    os.close(inlet)
    try:
        for path in (huge.name, "/dev/zero", f"/dev/fd/{outlet}"):
            with pytest.raises(StoreError, match=f"^{path}: too large: the limit is"):
                read(path)
    finally:
        os.close(outlet)
    assert exit_code(pid) == 0


def test_a_write_keeps_links_and_modes_and_replaces_only_files(tmp_path):
    real, link, pipe = tmp_path / "real", tmp_path / "link", tmp_path / "pipe"
    real.touch(0o600)
    link.symlink_to(real)
    boards.write_board(str(link), BOARD)
    assert (real.read_text(), real.stat().st_mode & 0o777) == (BOARD_TEXT, 0o600)
    os.mkfifo(pipe)
    for path in (pipe, tmp_path, tmp_path / "no/folder", f"{tmp_path}/new/", "", "a\0"):
        with pytest.raises(StoreError, match="cannot write"):
            boards.write_board(str(path), BOARD)
    assert sorted(os.listdir(tmp_path)) == ["link", "pipe", "real"]


@pytest.mark.parametrize("value", ["", "relative"])
def test_the_default_folder(monkeypatch, tmp_path, value):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", value)
    assert files.data_folder() == f"{tmp_path}/.local/share/xpygames"
