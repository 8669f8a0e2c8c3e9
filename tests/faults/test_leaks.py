"""A thousand new games cost no memory, and nothing in the server."""

from itertools import cycle, islice

import pytest
from Xlib.ext import res

from tests.support.running import Running
from tests.support.terminal import Terminal
from tests.support.watched import command, has_written_all, memory, queue_keys

RESTARTS, WARM_UP = 1000, 100
# One object lost in every other game would exceed this. Caches that have a limit do not.
MOST_BLOCKS = RESTARTS // 2
# The heap also holds SQLite's cache and the threads' arenas, which vary by a megabyte.
MOST_KILOBYTES = 2048
RARE_FACES = 8

# The options, and the keys of each game in a round that ends as it began.
ROUNDS = {
    "xmines": (
        ["-rows", 4, "-columns", 4, "-mines", 3],
        ["l r", "j r"] * 9 + ["Shift_L+l r", "t j l r"],
    ),
    "xsweeper": (["-level", "s"], ["f b"] * 14 + ["g b"] * 4 + ["m", "Shift_L+m"]),
    "xsupermine": (
        ["-scenario", "easy"],
        ["F2"] * 45 + ["f F2", "g F2", "F9 F2", "F3 Down Return F2", "F3 Up Return F2"],
    ),
    "xcubes": (
        ["-sizex", 2, "-sizey", 2, "-sizez", 1, "-geometry", "300x200", "-xrm", "*askFirst: 0"],
        ["r"] * 15 + ["r Up Left"] + [f"Control_L+{key}" for key in ("Right", "o", "Left", "i")],
    ),
}


def games(a_round, count):
    return list(islice(cycle(a_round), count))


def server_resources(game):
    """How many the program has of each type."""
    display = game.desktop.display
    opcode = display.query_extension(res.extname).major_opcode
    whose = {"display": display.display, "opcode": opcode, "client": game.shell.id}
    return {
        display.get_atom_name(kind.resource_type): kind.count
        for kind in res.QueryClientResources(**whose).types
    }


def assert_no_growth(before, after):
    blocks, kilobytes = (late - early for early, late in zip(before, after, strict=True))
    assert blocks < MOST_BLOCKS
    assert kilobytes < MOST_KILOBYTES


@pytest.mark.parametrize("program", ROUNDS)
def test_restarts_leak_nothing(desktop, program):
    options, a_round = ROUNDS[program]
    game = desktop.start(*command(program, "-seed", 1, *options), kind=Running)
    game.point("message")

    def play(count):
        for number, keys in enumerate(games(a_round, count), 1):
            queue_keys(desktop, keys.split())
            if number % 20 == 0:
                game.settle()
                desktop.wait_for(lambda: has_written_all(game.process))  # a backlog is no leak
        return server_resources(game), memory(game.process, desktop.home, desktop.wait_for)

    (held_before, used_before), (held, used) = play(WARM_UP), play(RESTARTS)
    assert held["WINDOW"] > 5
    # A cell's face gets its pixmap when it is first seen, and a rare one may come late.
    assert held.pop("PIXMAP") - held_before.pop("PIXMAP") <= RARE_FACES
    assert held == held_before
    assert_no_growth(used_before, used)
    assert game.finish() == ""


@pytest.mark.slow
def test_restarts_in_a_terminal_leak_nothing(tmp_path):
    with Terminal(tmp_path, command("ttysweeper", "-level", "s", "-seed", 1)) as game:
        game.expect("10x10")

        def play(count):
            for _ in range(count // 20):
                game.send("".join(games(["fgb", "gm", "ge", "gM"], 20)) + "?")
                game.expect("Space: more|Any key")
                game.send("q")
                game.expect("10x10")
                game.wait(lambda: has_written_all(game.process))  # a backlog is no leak
            return memory(game.process, tmp_path, game.wait)

        assert_no_growth(play(WARM_UP), play(RESTARTS))
