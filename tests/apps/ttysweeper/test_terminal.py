"""ttysweeper on terminals of every size and kind, and each way out of it."""

import re
import signal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.terminal import Terminal, TtySweeper
from xpygames.apps.ttysweeper.events import Decoder
from xpygames.apps.ttysweeper.view import View
from xpygames.rules.grid import Grid

STARTED = ("-seed", 3, "-firstclick", "opening")


def start_playing(game):
    game.expect("99 mines")
    game.send("g\x1b[5~\x1b[Hf")
    game.expect("Mines 98")
    game.wait(lambda: game.cursor == (0, 0) and "0" in game.field[7])
    assert game.screen.cursor.hidden and not game.is_restored


def kept_games(home):
    return list(home.glob("data/xpygames/unfinished/xsweeper-*.json"))


@pytest.mark.parametrize(
    ("way", "status"),
    [("q", 0), ("\x03", -signal.SIGINT), *((s, -s) for s in (signal.SIGTERM, signal.SIGHUP))],
)
def test_each_way_out_restores_the_terminal_and_keeps_the_game(tmp_path, way, status):
    with TtySweeper(tmp_path, *STARTED) as game:
        start_playing(game)
        (game.send if isinstance(way, str) else game.process.send_signal)(way)
        assert game.exit_status() == status
        assert game.is_restored
        assert b"Traceback" not in game.output
    assert len(kept_games(tmp_path)) == 1


@pytest.mark.parametrize("hangup_action", ["-", "''"])
def test_a_vanished_terminal_keeps_the_game(tmp_path, hangup_action):
    script = f"trap {hangup_action} HUP; exec ttysweeper -seed 3 -firstclick opening"
    with Terminal(tmp_path, ["sh", "-c", script]) as game:
        game.expect("99 mines")
        game.send("g")
        game.expect("1 1 1")
        game.hang_up()
        assert game.process.wait(20) == -signal.SIGHUP
    assert len(kept_games(tmp_path)) == 1


def test_suspending_and_coming_back(tmp_path):
    script = "set -m; ttysweeper; echo stopped; read line; fg; echo ended $?"
    with Terminal(tmp_path, ["sh", "-c", script]) as shell:
        shell.expect("99 mines")
        playing_modes = shell.modes()
        shell.send("\x1a")
        shell.expect("stopped")
        assert shell.is_restored
        shell.resize(30, 100)
        shell.send("\n")
        shell.expect(" {40}30x16, 99 mines")
        assert shell.modes() == playing_modes
        assert shell.screen.cursor.hidden and shell.has_mode(1000)
        shell.send("q")
        shell.expect("ended 0")
        assert shell.is_restored


def test_any_size_is_survived_on_every_page(tmp_path):
    with TtySweeper(tmp_path, *STARTED, size=(1, 1)) as game:
        game.expect("■")
        game.resize(24, 80)
        start_playing(game)
        field = game.field
        for key, sign in [("", "Mines"), ("?", "move left"), ("c", "Columns")]:
            game.send(key)
            game.expect(sign)
            for size in [(1, 1), (2, 3), (5, 5), (1, 80), (24, 1), (6, 20), (60, 200), (24, 80)]:
                game.resize(*size)
                game.expect(r"\S")
            game.expect(sign)
            game.send("\x1b" if key else "")  # with a key right after it, Escape would be Alt
            game.wait(lambda: game.field == field)
        game.quit()


def test_redraw_repairs_the_screen(tmp_path):
    with TtySweeper(tmp_path) as game:
        game.expect("99 mines")
        for key in "r\f":
            game.screen.erase_in_display(2)
            game.send(key)
            game.expect("99 mines")
            assert game.field == ["#" * 30] * 16


def test_the_largest_field_scrolls(tmp_path):
    with TtySweeper(tmp_path, "-rows", 1000, "-columns", 1000, "-mines", 0) as game:
        game.expect("1000x1000")
        assert re.search("Column 500 +Row 500", game.text)
        assert set("^v<>") <= set(game.text)
        game.send("f\x1b[5~")
        game.expect("Row 480")
        game.expect_field(f"{'#' * 38} " * 20)
        game.send("\x1b[6~")
        game.wait(lambda: game.cursor and game.field[game.cursor[0]][game.cursor[1]] == "F")
        game.send("\x1b[5~\x1b[H" * 30 + "g")
        game.expect("Won in")
        assert game.cursor == (0, 0)
        assert set("^v<>") & set(game.text) == set("v>")


def test_an_unstarted_game_is_never_woken_and_loads_no_xlib(tmp_path):
    with TtySweeper(tmp_path, PYTHONPROFILEIMPORTTIME="1") as idle:
        idle.expect("99 mines")
        assert b"curses" in idle.output and b"Xlib" not in idle.output
        status = Path(f"/proc/{idle.process.pid}/status")
        idle.wait(lambda: "(sleeping)" in status.read_text())
        switches = re.findall("ctxt_switches.*", status.read_text())
        with TtySweeper(tmp_path, *STARTED) as running:
            start_playing(running)
            running.expect("Time [1-9]")
        assert re.findall("ctxt_switches.*", status.read_text()) == switches


@pytest.mark.parametrize(
    ("variables", "has_color", "is_ascii"),
    [
        ({}, True, False),
        ({"NO_COLOR": "1"}, False, False),
        ({"NO_COLOR": "", "TERM": "xterm"}, True, False),
        ({"TERM": "xterm-nonesuch"}, True, False),
        ({"TERM": "nonesuch"}, True, False),
        ({"TERM": "vt100"}, False, True),
        ({"LANG": "C"}, True, True),
        ({"LC_ALL": "C"}, True, True),
    ],
)
def test_kinds_of_terminal(tmp_path, variables, has_color, is_ascii):
    with TtySweeper(tmp_path, "-mines", 0, "-level", "s", **variables) as game:
        game.expect("0 mines")
        game.send("f\x1b[A")
        game.expect_cursor(3, 4)
        game.wait(lambda: game.field[4] == "####F#####")
        cells = [cell for line in game.screen.buffer.values() for cell in line.values()]
        assert any(cell.fg != "default" for cell in cells) == has_color
        assert {cell.bg for cell in cells} == {"default"}
        assert game.output.isascii() == is_ascii
        game.quit()


@pytest.mark.parametrize(
    ("kind", "message"),
    [("dumb", "cannot move its cursor"), ("unknown", "unknown terminal"), (None, "not set")],
)
def test_an_unusable_terminal_gets_a_plain_message(tmp_path, kind, message):
    with TtySweeper(tmp_path, TERM=kind) as game:
        assert game.exit_status() == 1
        assert message in game.lines[0]
        assert b"\x1b" not in game.output


_PIECES = [b"\x1b", b"[", b"O", b"M", b"A", b"\x1b[<0;300;4M", b"\x1b[M \xff!", b"5~", b"\xe9"]


@given(st.lists(st.sampled_from(_PIECES)).map(b"".join), st.integers(0, 40))
def test_input_means_the_same_wherever_it_is_split(data, split):
    decoder = Decoder()
    assert decoder.feed(data[:split]) + decoder.feed(data[split:]) == Decoder().feed(data)


@given(st.lists(st.tuples(st.integers(1, 50), st.integers(1, 130), st.integers(0, 40 * 60 - 1))))
def test_the_cursor_is_always_on_the_screen_and_under_the_mouse(steps):
    view = View(Grid(40, 60))
    for height, width, cursor in steps:
        view.fit(height, width, 1, cursor, 2)
        y, x = view.place_of(cursor)
        assert 0 <= y < height and 0 <= x < width
        assert view.cell_at(y, x) == cursor
