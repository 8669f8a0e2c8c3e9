"""xmcheat sends nothing to a program that the user has not chosen, or to a game that has ended.

XPYGAMES_ALL_PROGRAMS=1 tries every program of the list.
"""

import os
import struct
import threading
from contextlib import contextmanager

import pytest
from Xlib import X
from Xlib.ext import record

from tests.support.othergames import GAMES, LEVELS, NOTICE, OtherGame, Refereed
from tests.support.xmcheat import pointer, run_bot, start_game

PROMPT = "Click the minesweeper to play, or press Escape."
NO_FIELD = "o minesweeper with square cells is in view on this screen"
PUZZLES = "unruly mines mosaic range singles pattern solo flood lightup tents filling towers"
PROGRAMS = [
    "bitmap",
    *(GAMES / f"sgt-{name}" for name in PUZZLES.split()),
    *("xbomb", "xdemineur", GAMES / "gnome-mines", "xcalc", "xclock", "xfontsel", "xlogo"),
]
SEND_EVENT, WARP_POINTER, SET_INPUT_FOCUS = 25, 41, 42
UNRECORDED = {
    **dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)),
    **dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0)),
    **dict.fromkeys(("client_started", "client_died"), False),
    "device_events": (0, 0),
}


@contextmanager
def recording(desktop, shell):
    """List each key, button and motion in the server, each warp or change of focus, and each
    event that another client sends to the owner of `shell`."""
    seen, has_begun, own = [], threading.Event(), desktop.display
    owner = shell.id & ~own.display.info.resource_id_mask

    def note(reply):
        has_begun.set()
        data = reply.data
        while data and reply.category == record.FromServer:
            seen.append((data[0], data[1]))
            data = data[32:]
        while data and reply.category == record.FromClient:
            opcode, length, window = struct.unpack_from("=BxHI", data)
            is_to_owner = window & ~own.display.info.resource_id_mask == owner
            if reply.id_base != owner and (opcode != SEND_EVENT or is_to_owner):
                seen.append(("request", opcode))
            data = data[4 * length :]

    ranges = [
        UNRECORDED | {"device_events": (X.KeyPress, X.MotionNotify)},
        UNRECORDED | {"core_requests": (SEND_EVENT, SEND_EVENT)},
        UNRECORDED | {"core_requests": (WARP_POINTER, SET_INPUT_FOCUS)},
    ]
    listener = type(own)(desktop.name)
    for each in (own, listener):
        each.display.set_extension_major("RECORD", each.query_extension("RECORD").major_opcode)
    context = record.create_context(listener, 0, [record.AllClients], ranges)
    thread = threading.Thread(target=record.enable_context, args=(listener, context, note))
    thread.start()
    try:
        assert has_begun.wait(10)
        yield seen
    finally:
        record.disable_context(own, context)
        own.sync()
        thread.join()
        listener.close()


def click(button):
    return [(X.ButtonPress, button), (X.ButtonRelease, button)]


def presses(seen):
    return [detail for kind, detail in seen if kind == X.ButtonPress]


@pytest.mark.parametrize(
    "program", PROGRAMS if os.environ.get("XPYGAMES_ALL_PROGRAMS") else PROGRAMS[:3], ids=str
)
def test_another_program_gets_no_input_unasked(desktop, program):
    other = OtherGame(desktop, program)
    desktop.move(1400, 1300)
    with recording(desktop, other.shell) as seen:
        bot = desktop.spawn("xmcheat", "-solve", "-guess")
        said = bot.stderr.readline().strip()
        bot.terminate()
        bot.wait()
    assert seen == []
    assert said in (PROMPT, f"xmcheat: n{NO_FIELD}")

    window = desktop.start("xmcheat", "-guess", "-geometry", "-0-0")

    def hears(*texts):
        desktop.wait_for(lambda: " ".join(window.value("message", "label").split()) in texts)

    for button, answers in (
        ("cheat", ["No xsweeper is running on this screen."]),
        ("solve", [PROMPT, f"N{NO_FIELD}."]),
    ):
        window.point(button)
        with recording(desktop, other.shell) as seen:
            desktop.press("Button1")
            hears(*answers)
        assert seen == click(1)


def test_only_the_left_button_picks_and_a_stop_tells_of_the_clicks(desktop):
    editor = OtherGame(desktop, "bitmap", place=(600, 40))
    desktop.move(620, 60)
    bot = desktop.spawn("xmcheat", "-solve")
    assert bot.stderr.readline().strip() == PROMPT
    with recording(desktop, editor.shell) as seen:
        desktop.press("Button4")
        desktop.press("Button1")
        said = bot.communicate(timeout=30)[1]
    assert presses(seen) == [4, 1, 1], f"not the wheel, the pick and one click: {said}"
    assert bot.returncode == 1 and "(clicks sent: 1, the last to row " in said


def test_escape_ends_the_question(desktop):
    game = Refereed(desktop, LEVELS["xbomb"][0])
    desktop.move(*game.centre(0, 0))
    bot = desktop.spawn("xmcheat", "-solve")
    assert bot.stderr.readline().strip() == PROMPT
    desktop.press("Escape")
    assert (bot.communicate(timeout=30)[1], bot.returncode) == ("xmcheat: stopped by Escape\n", 1)
    assert (len(game.covered()), pointer(desktop)) == (64, game.centre(0, 0))


@pytest.mark.parametrize("total", [(), ("-mines", 10)])
def test_the_winning_click_is_the_last(desktop, total):
    game = Refereed(desktop, LEVELS["xsupermine"][0], "-seed", 3)
    desktop.move(1400, 1300)
    with recording(desktop, game.shell) as seen:
        done = desktop.run("xmcheat", "-solve", "-guess", *total)
    assert (done.stderr, game.wait_for_outcome(), presses(seen)[-1]) == (NOTICE, "won", 1)
    with recording(desktop, game.shell) as seen:
        assert run_bot(desktop, "-solve", "-guess", *total)[0] == 0
    assert seen == []


def test_a_game_that_may_be_won_gets_no_click_to_find_out(desktop):
    game = start_game(desktop, "-fn", "9x15", board=".....\n.....\n...**\n...**\n")
    game.click((0, 0))
    desktop.move(1400, 1300)
    with recording(desktop, game.shell) as seen:
        status, said = run_bot(desktop, "-solve", "-guess")
    assert game.status.startswith("Won")
    assert (status, presses(seen)) == (2, []) and said.startswith("Unless the game is won, try")


def test_read_refuses_a_total_that_cannot_fit(desktop):
    game = start_game(desktop, board=".....\n.....\n...**\n...*.\n")
    game.click((0, 0))
    for total in (2, 5):
        status, said = run_bot(desktop, "-read", "-mines", total)
        assert status == 1 and f"no layout of {total} mines fits" in said
    assert run_bot(desktop, "-read", "-mines", 4)[1].startswith("5x4x4\n")
