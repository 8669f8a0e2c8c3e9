"""Nothing that was stored is lost, whatever happens to the process, the disk or the file."""

import os
import resource
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.history import CATEGORY, add, entry
from tests.support.store import BOARD, BOARD_TEXT, contents, exit_code, fork, game
from xpygames.store import StoreError, files, historyreplays, locks, records
from xpygames.store.formats import boards
from xpygames.store.formats.replays import read_replay_file
from xpygames.store.unfinished import GameFile

NOBODY = 65534


def win(milliseconds):
    add(entry(milliseconds), replay=game(milliseconds))


def limit_files_to(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def assert_writes_fail_harmlessly(store, hinder, cause):
    def work():
        hinder(store)
        for write in (
            lambda: win(1),
            lambda: unfinished.write(game(1)),
            lambda: boards.write_board(f"{store}/board", BOARD),
        ):
            with pytest.raises(StoreError, match=f"^{store}.*: cannot write: {cause}"):
                write()
        assert historyreplays.replay_of(records.best(CATEGORY, "time")) == game(2)

    win(2)
    (unfinished := GameFile("xsweeper")).write(game(2))
    unfinished.unlock()
    (store / "board").write_text("..\n.*\n")
    before = contents(store)
    assert exit_code(fork(work)) == 0
    after = contents(store)
    assert {path: after[path] for path in before} == before
    assert all(path.name.endswith(("-wal", "-shm", ".lock")) for path in after.keys() - before)


@pytest.mark.parametrize("room", [0, 10])
def test_a_full_disk(store, room):
    assert_writes_fail_harmlessly(
        store, lambda _: limit_files_to(room), "(File too large|Input/output)"
    )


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


def test_a_lock_that_is_never_freed_costs_a_message(store, monkeypatch):
    win(2)
    monkeypatch.setattr(locks, "PATIENCE", 0.05)
    held = locks.try_lock(str(store / "lock"))
    with pytest.raises(StoreError, match="another program holds it"):
        win(1)
    assert records.best(CATEGORY, "time").milliseconds == 2
    held.remove()


@pytest.mark.parametrize("read", [boards.read_deal, read_replay_file])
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
