"""Save files go both ways between this xcubes and the one in Debian's xpuzzles."""

import pytest
from Xlib import X

from xpygames.rules.chance import Chance
from xpygames.rules.cubes import Box, Puzzle, randomize
from xpygames.store.formats.cubefiles import format_puzzle, read_puzzle, write_puzzle

KEYS = ("Up", "Right", "Down", "Left", "i", "o")
WALK = [0, 1, 4, 2, 3, 5, 2, 2, 1, 1, 5, 0, 3, 4]
WALK_KEYS = [KEYS[direction] for direction in WALK]


def run_debian_xcubes(desktop, box, *keys):
    """Press the keys, then write and quit. Returns the file's bytes."""
    sizes = ["-sizex", box.x, "-sizey", box.y, "-sizez", box.z]
    process = desktop.spawn("/usr/games/xcubes", "-geometry", "600x600+0+0", *sizes)
    desktop.wait_for_event(lambda event: event.type == X.MapNotify, process)
    desktop.move(300, 300)
    desktop.press(*keys, "w", "q")
    desktop.wait_for(lambda: process.poll() is not None, "xcubes to quit")
    assert "Saved to" in "".join(process.communicate())
    return (desktop.home / "cubes.log").read_bytes()


def walk(puzzle):
    for direction in WALK:
        puzzle.move(direction)


@pytest.mark.parametrize("box", [Box(3, 2, 4), Box(4, 4, 1), Box(8, 8, 8)], ids=str)
def test_it_reads_our_file_and_plays_on(desktop, box):
    puzzle = Puzzle(box, randomize(box, Chance(3)))
    walk(puzzle)
    write_puzzle(str(desktop.home / "cubes.log"), puzzle)
    assert run_debian_xcubes(desktop, Box(3, 3, 3), "r") == format_puzzle(puzzle).encode()
    walk(puzzle)
    assert run_debian_xcubes(desktop, box, "r", *WALK_KEYS) == format_puzzle(puzzle).encode()


@pytest.mark.parametrize("box", [Box(2, 3, 4), Box(5, 5, 5)], ids=str)
def test_we_read_its_file(desktop, box):
    theirs = run_debian_xcubes(desktop, box, "z", *WALK_KEYS)
    path = desktop.home / "cubes.log"
    puzzle = read_puzzle(str(path))
    expected = Puzzle(box, puzzle.start)
    assert not expected.is_solved
    walk(expected)
    assert (puzzle.box, puzzle.moves, puzzle.tiles) == (box, expected.moves, expected.tiles)
    write_puzzle(str(path), puzzle)
    assert path.read_bytes() == theirs
