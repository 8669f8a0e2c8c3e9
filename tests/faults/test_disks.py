"""A data folder on a real file system that fills up, or that turns read-only."""

import csv
import errno
import subprocess
from contextlib import suppress
from pathlib import Path
from signal import SIGTERM

import pytest

from tests.faults.rigged import PROGRAMS, game_files, playing
from tests.support.watched import has_written_all

PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


class Disk:
    """A small tmpfs, which only the commands that start with `launcher` see."""

    def __init__(self, desktop, holder, place):
        self._desktop, self._place = desktop, place
        self.launcher = ["nsenter", f"-t{holder.pid}", "-U", "-m", "--preserve-credentials"]
        self.launcher.append(f"--wd={desktop.home}")
        self._root = Path(f"/proc/{holder.pid}/root{place}")

    def fill(self):
        with (
            open(self._root / "filler", "ab", buffering=0) as file,
            pytest.raises(OSError) as refusal,
        ):
            while file.write(bytes(4096)):
                pass
        assert refusal.value.errno == errno.ENOSPC

    def use_up_the_spare_room(self):
        (self._root / "xpygames/spare").unlink()
        self.fill()

    def free(self):
        (self._root / "filler").unlink()

    def protect(self):
        """Cover it with a read-only view, since a remount is refused while a game has its lock."""
        subprocess.run([*self.launcher, "mount", "-Br", self._place, self._place], check=True)

    def unprotect(self):
        subprocess.run([*self.launcher, "umount", "--lazy", self._place], check=True)

    def game_files(self):
        return game_files(self._root / "xpygames")

    def endings(self):
        with suppress(FileNotFoundError):
            paths = self._root.glob("xpygames/unfinished/*.json")
            return [path for path in paths if '"result"' in path.read_text()]
        return []

    def results(self):
        """What `xpygames history` lists."""
        done = self._desktop.run(*self.launcher, "xpygames", "history", "-game", "all", "-csv")
        assert done.returncode == 0, done.stderr
        return [row["result"] for row in csv.DictReader(done.stdout.splitlines())]

    def playing(self, program, *options):
        return playing(self._desktop, program, *options, launcher=self.launcher)

    def begin(self, player, program):
        """Make a first move, and wait until all is written."""
        player.press(PROGRAMS[program].first_move)
        player.wait_for(lambda: self.game_files() and has_written_all(player.process))


@pytest.fixture
def disk(desktop):
    (place := desktop.home / ".local/share").mkdir(parents=True)
    script = 'mount -t tmpfs -o size=2m none "$0" && echo mounted && exec cat'
    holder = desktop.spawn(*PRIVATE_MOUNTS, "sh", "-c", script, place, stdin=subprocess.PIPE)
    if holder.stdout.readline() != "mounted\n":
        pytest.skip("this system lets no user mount a tmpfs")
    return Disk(desktop, holder, place)


def win(disk, program):
    with disk.playing(program) as player:
        disk.begin(player, program)
        player.press(PROGRAMS[program].endings["won"])
        player.wait_for(lambda: not disk.game_files())
        assert player.end(SIGTERM) == ""


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_win_on_a_full_disk_outlives_its_program(disk, program):
    win(disk, program)
    with disk.playing(program) as player:
        disk.begin(player, program)
        disk.fill()
        player.press(PROGRAMS[program].endings["won"])
        player.wait_for(lambda: not disk.game_files() or disk.endings())
        assert "Traceback" not in player.end(SIGTERM)
    disk.fill()
    assert disk.results() in (["won"], ["won", "won"])
    disk.free()
    assert (disk.results(), disk.game_files()) == (["won", "won"], set())


@pytest.mark.parametrize("program", ["xmines", "xcubes"])
@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_a_win_that_the_disk_refuses_is_filed_later_by_itself(disk, program, trouble):
    with disk.playing(program) as player:
        disk.begin(player, program)
        if trouble == "full":
            disk.use_up_the_spare_room()
        else:
            disk.protect()
        player.press(PROGRAMS[program].endings["won"])
        assert "cannot write" in player.process.stderr.readline()
        if trouble == "full":
            disk.free()
        else:
            disk.unprotect()
        player.wait_for(lambda: not disk.game_files())
        assert "Traceback" not in player.end(SIGTERM)
    assert disk.results() == ["won"]


def test_a_win_that_finds_no_room_at_all_can_be_resumed_and_won_again(disk):
    with disk.playing("xmines") as player:
        disk.begin(player, "xmines")
        disk.use_up_the_spare_room()
        player.press(PROGRAMS["xmines"].endings["won"])
        assert "cannot write" in player.process.stderr.readline()
        assert "Traceback" not in player.end(SIGTERM)
    disk.free()
    assert disk.results() == []
    with disk.playing("xmines", "-resume") as player:
        player.press(PROGRAMS["xmines"].endings["won"])
        player.wait_for(lambda: not disk.game_files())
    assert disk.results() == ["won"]


def test_a_read_only_home_shows_its_history_and_resumes_its_game(disk):
    win(disk, "xmines")
    with disk.playing("xmines") as player:
        disk.begin(player, "xmines")
        assert player.end(SIGTERM) == ""
    kept = disk.game_files()
    disk.protect()
    assert disk.results() == ["won"]
    with disk.playing("xmines", "-resume") as player:
        said = player.end(SIGTERM)
    assert "cannot write" in said and "Traceback" not in said
    disk.unprotect()
    assert (disk.results(), disk.game_files()) == (["won"], kept)
