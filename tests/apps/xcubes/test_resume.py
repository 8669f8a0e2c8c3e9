"""No slip costs a puzzle: not a wrong key, nor quitting, nor a kill."""

import os
import resource
import signal
from unittest import mock

import pytest

from tests.support import xcubes
from tests.xt.test_first_paint import start_held_back
from xpygames.play.cubes.session import CubeSession
from xpygames.rules.cubes import DOWN, Box
from xpygames.store.files import StoreError
from xpygames.store.unfinished import GameFile, saved_games

SAVE = "sizeX: 2\nsizeY: 2\nsizeZ: 1\nmoves: 1\n\nstartingPosition:\n1 2\n3 0\n\n1: 2\n"
NOTHING = "No puzzle to resume"


def start(*arguments, **how):
    """Here a slip is to take effect, and not to bring a question."""
    return xcubes.start(*arguments, "-xrm", "*askFirst: off", **how)


def work_on_one(game):
    """Leave two moves to undo and one to redo. Returns the bricks, and the keys that remain."""
    game.press("r")
    while len(keys := game.solution()) < 5:
        game.press("r")
    game.press(*keys[:3], "u")
    return game.tiles(), keys[2:]


def start_working(desktop, *options, **how):
    game = start(desktop, (3, 2, 1), "-username", "ann", *options, **how)
    return game, *work_on_one(game)


def resume(desktop):
    return start(desktop, (2, 2, 2), "-resume", "-username", "ann")


def folder(desktop):
    return desktop.home / ".local/share/xpygames/unfinished"


def wait_for_autosave(desktop):
    def is_saved():
        with mock.patch.dict(os.environ, desktop.environment, clear=True):
            kept = [file.replay_in(saved).puzzle for file, saved in saved_games()]
        return [(len(each.moves), bool(each.redo())) for each in kept] == [(2, True)]

    desktop.wait_for(is_saved, "the autosave")


def assert_is_back_and_counts(game, tiles, keys):
    assert (game.comment, game.moves, game.tiles()) == ("Resumed", 2, tiles)
    game.press("y", *keys[1:])
    assert game.comment == "Congratulations ann!!"
    assert game.finish() == ""
    assert not list(folder(game.desktop).glob("*"))


@pytest.mark.parametrize("slips", ["r", "r r", "Ctrl+Right", "g", "g r Ctrl+o g", "Ctrl+Right Up"])
def test_a_slip_is_taken_back(desktop, slips):
    (desktop.home / "cubes.log").write_text(SAVE)
    game, tiles, keys = start_working(desktop)
    for key in slips.split():
        game.press(key)
        if key == "g":
            game.wait_for_comment("Loaded")
    assert game.moves < 2
    game.press("Shift+r")
    assert_is_back_and_counts(game, tiles, keys)


def test_a_puzzle_without_moves_comes_back_with_its_standing(desktop):
    game = start(desktop, (3, 2, 1))
    game.press("r", "w")
    tiles = game.tiles()
    game.press("r")
    assert game.status == game.plain_title
    game.press("Shift+r")
    assert game.tiles() == tiles
    assert game.status.endswith("Resumed. No record: it was saved to a file.")


def test_the_first_move_gives_the_left_puzzle_up(desktop):
    game, _, _ = start_working(desktop)
    wait_for_autosave(desktop)
    game.press("Ctrl+Right", "Right", "Shift+r")
    assert (game.comment, game.moves, game.finish()) == (NOTHING, 1, "")
    assert not list(folder(desktop).glob("*"))


@pytest.mark.parametrize("keys", ["q", "r q", ""], ids=["quit", "slip and quit", "SIGTERM"])
def test_quitting_keeps_the_puzzle_and_its_chance(desktop, keys):
    game, tiles, rest = start_working(desktop)
    size = game.size()
    desktop.press(*keys.split())
    assert (game.wait()[1] if keys else game.finish()) == ""
    assert desktop.run("xcubes", "-resume", "-explain").returncode == 0
    game = resume(desktop)
    assert game.size() == size
    assert_is_back_and_counts(game, tiles, rest)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGQUIT])
def test_a_killed_puzzle_is_recovered_and_sets_no_record(desktop, ending):
    game, tiles, keys = start_working(desktop)
    resource.prlimit(game.process.pid, resource.RLIMIT_CORE, (0, 0))
    game.press("r")  # a puzzle that is left is saved all the same
    wait_for_autosave(desktop)
    if ending == signal.SIGQUIT and signal.getsignal(ending) == signal.SIG_IGN:
        pytest.skip("a shell's background job ignores SIGQUIT")
    game.process.send_signal(ending)
    game.wait()
    notice = "No record: the game was recovered."
    for _ in range(2):  # quitting does not clear it
        game.finish()
        game = resume(desktop)
        assert (game.tiles(), game.moves) == (tiles, 2)
        assert game.status.endswith(f"Resumed. {notice}")
    game.press(*keys)
    assert game.title.endswith("/NEVER noaccess) - Solved!")
    assert game.status.endswith(notice)


def test_help_is_remembered_after_quitting(desktop):
    game, _, keys = start_working(desktop)
    game.press("w")
    game.finish()
    game = resume(desktop)
    game.press(*keys)
    assert game.status.endswith("Solved! No record: it was saved to a file.")


def test_resuming_from_the_disk_loses_nothing(desktop):
    game, first, keys = start_working(desktop)
    other, second, _ = start_working(desktop)
    other.press("Shift+r")
    assert other.comment == NOTHING, "a running xcubes keeps its puzzle"
    game.finish()
    for tiles in (first, second, first):
        other.press("Shift+r")
        assert (other.tiles(), other.moves) == (tiles, 2)
    other.press(*keys)
    assert (other.comment, other.finish()) == ("Congratulations ann!!", "")
    assert resume(desktop).tiles() == second


def test_a_puzzle_that_the_disk_does_not_take_stays_in_memory(desktop):
    game, tiles, _ = start_working(desktop)
    game.finish()
    game = start(desktop, (2, 2, 1))
    game.press("Right", "Shift+r")
    assert game.tiles() == tiles
    game.press("Shift+r")
    assert game.tiles() == [1, 2, 0, 3]
    game.press("Shift+r", "r", "Shift+r")
    assert (game.tiles(), game.status) == (tiles, game.plain_title)


def test_with_nothing_to_resume_it_starts_as_usual(desktop):
    game = resume(desktop)
    assert game.title == f"xcubes: 2x2x2 @ (0/NEVER noaccess) - {NOTHING}"
    game.press("Right", "r")
    assert game.finish() == ""
    assert not (desktop.home / ".local").exists()


def test_a_folder_that_cannot_be_used_costs_a_warning_for_each_use(desktop):
    folder(desktop).parent.mkdir(parents=True)
    folder(desktop).touch()
    game, tiles, _ = start_working(desktop)
    game.press("Shift+r", "r", "Shift+r")
    assert game.tiles() == tiles
    causes = sorted(line.partition("/unfinished: ")[2] for line in game.finish().splitlines())
    assert causes == ["cannot read: Not a directory", "cannot write: Not a directory"]


def test_a_puzzle_that_cannot_be_claimed_is_practice(tmp_path, monkeypatch):
    def refuse(file):
        raise StoreError("read-only")

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    earlier, game = CubeSession(Box(3, 3, 3)), CubeSession(Box(4, 4, 4))
    for each in (earlier, game):
        each.randomize()
        each.play(range(DOWN + 1))
    earlier.close()
    present = game.puzzle
    monkeypatch.setattr(GameFile, "lock", refuse)
    game.resume()
    assert game.puzzle.tiles == earlier.puzzle.tiles
    assert game.attempt.notice() == "No record: its file is read-only."
    game.resume()
    assert game.puzzle is present


def test_the_first_picture_does_not_wait_for_the_autosave(desktop):
    modules = start_held_back(desktop, "xcubes")[2]
    late = {"store.unfinished", "store.cubefiles", "ui.jobs"}
    assert not modules & {f"xpygames.{name}" for name in late}
