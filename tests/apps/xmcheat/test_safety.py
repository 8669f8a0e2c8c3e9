"""What xmcheat refuses, and how it stops. A witness gets every click that misses the game."""

import signal
import sys

import pytest
from Xlib import X

from tests.support.watched import command
from tests.support.xmcheat import (
    COUNTING,
    GUARD_STOPS,
    Witness,
    is_all_up,
    pointer,
    run_bot,
    start_game,
)

HOME = (900, 900)
UNTOUCHED = ["#######"] * 5
RAISER = """
import sys
from Xlib import X, display
screen = display.Display()
window = screen.create_resource_object("window", int(sys.argv[1]))
window.change_attributes(event_mask=X.VisibilityChangeMask)
screen.sync()
print("ready", flush=True)
while screen.next_event():
    window.raise_window()
"""


@pytest.fixture
def witness(desktop):
    witness = Witness(desktop)
    desktop.move(*HOME)
    yield witness
    assert (witness.input(), is_all_up(desktop)) == ([], True)
    witness.display.close()


def assert_refused(desktop, reason, mode="-cheat"):
    place = pointer(desktop)
    status, said = run_bot(desktop, mode)
    assert (status, said, pointer(desktop)) == (1, f"xmcheat: {reason}", place)


def test_no_game(desktop, witness):
    assert_refused(desktop, "no xsweeper is running on this screen")
    game = start_game(desktop, board=COUNTING)
    game.shell.unmap()
    assert_refused(desktop, "xsweeper is an icon, or on another desktop", "-solve")


def test_a_field_that_is_not_all_in_view(desktop, witness):
    game = start_game(desktop, board=COUNTING)
    x, y, width, height = game.box((4, 6))
    cover = witness.window("a\x1b[0mnote", x + width - 1, y + height - 1, 50, 50)
    assert_refused(desktop, r'the window "a\x1b[0mnote" covers the field')
    witness.remove(cover)

    game.shell.configure(x=-100)
    assert_refused(desktop, "a part of the field is off the screen", "-solve")
    game.shell.configure(x=60)

    bot = desktop.start("xmcheat", "-geometry", f"+{x}+{y}")
    bot.click("solve")
    wanted = "The bot's own window covers the field."
    desktop.wait_for(lambda: bot.value("message", "label") == wanted, wanted)
    bot.finish()

    size = game.size()
    game.resize(size[0], size[1] - 55)
    assert_refused(desktop, "the field is scrolled: make its window large enough for all of it")
    game.resize(*size)
    assert game.signs() == UNTOUCHED


def test_a_window_that_keeps_itself_over_the_corner_is_named(desktop, witness):
    game = start_game(desktop, board=COUNTING)
    panel = witness.window("panel", 0, 0, 40, 20)
    raiser = desktop.spawn(sys.executable, "-c", RAISER, panel.id)
    assert raiser.stdout.readline() == "ready\n"
    complaint = 'he window "panel" covers the screen\'s top left pixel'
    assert_refused(desktop, f"t{complaint}")
    assert game.signs() == UNTOUCHED
    bot = desktop.start("xmcheat", "-geometry", "-0-0")
    desktop.wait_for(lambda: bot.value("message", "label").split() == f"T{complaint}.".split())
    raiser.kill()
    raiser.wait()
    # One that stays where it is does not count.
    assert run_bot(desktop, "-cheat")[0] == 0


def test_odds_hints_menus_and_dialogs(desktop, witness):
    game = start_game(desktop, "-cellsize", 16, board=COUNTING)
    game.click((0, 0))
    before = game.signs()
    game.press("c")
    dialog = game.dialog("customSize")
    dialog.shell.configure(x=700, y=500)
    assert_refused(desktop, "a dialog of the game is open")
    game.press("Escape")
    dialog.wait_until_closed()

    modes = (X.GrabModeAsync, X.GrabModeAsync, X.NONE, X.NONE, X.CurrentTime)
    assert witness.backdrop.grab_pointer(False, X.ButtonPressMask, *modes) == X.GrabSuccess
    assert_refused(desktop, "another program would get the clicks: is a menu open?", "-solve")
    witness.display.ungrab_pointer(X.CurrentTime)
    witness.display.sync()
    assert game.signs() == before

    for key in ("t", "o"):
        plain = game.look("cell")
        game.press(key)
        desktop.wait_for(lambda plain=plain: game.look("cell") != plain)
        status, said = run_bot(desktop, "-solve")
        assert status == 1 and "cannot read the cell in row" in said
        assert game.text("minecount") == "3"


STOPS = {
    **GUARD_STOPS,
    "signal": None,
}


@pytest.mark.parametrize("way", STOPS)
@pytest.mark.parametrize("delay", [0, 60_000])
def test_a_run_stops(desktop, witness, way, delay):
    game = start_game(desktop, "-rows", 60, "-columns", 60, "-mines", 1500, "-cellsize", 16)
    first, covered = game.window((0, 0)), game.look((0, 0))
    process = desktop.spawn("xmcheat", "-cheat", "-delay", delay)
    desktop.wait_for(lambda: desktop.look(first).ground != covered.ground, "the first move")
    if way == "pointer":
        desktop.move(1500, 1300)
    elif way == "escape":
        desktop.press("Escape")
    elif way == "moved":
        game.shell.configure(x=400)
        desktop.display.sync()
    elif way == "covered":
        witness.window("popup", 50, 50, 1200, 1200)
    elif way == "gone":
        game.process.kill()
    else:
        process.terminate()
    said = process.communicate(timeout=30)[1]
    expected = (-signal.SIGTERM, "") if way == "signal" else (1, f"xmcheat: {STOPS[way]}\n")
    assert (process.returncode, said) == expected
    assert pointer(desktop) == ((1500, 1300) if way == "pointer" else HOME)
    assert desktop.display.get_input_focus().focus == X.PointerRoot
    if way != "gone":
        assert game.status.startswith("60x60")


def test_solve_stops_when_a_key_starts_another_game(desktop, witness):
    # The top two rows prove the third, so one look gives the bot 40 flags to set.
    rows = ["." * 40, "." * 40, "*" * 40, "." * 40]
    game = start_game(desktop, "-cellsize", 16, board="\n".join(rows))
    game.click((0, 0))
    process = desktop.spawn("xmcheat", "-solve", "-delay", 300)
    desktop.wait_for(lambda: game.value("minecount", "label") != "40", "the first flag")
    game.press("F2")
    said = process.communicate(timeout=30)[1]
    assert (process.returncode, said) == (1, "xmcheat: stopped: another game was started\n")
    assert game.text("minecount") in ("40", "39"), "at most the click that was under way"


# Kills the game between the bot's last check and the input that rests on it.
KILL_FIRST = """
from pathlib import Path
from xpygames.xt.remote.inputdriver import InputDriver

game, fatal_event, fake = {game}, {event}, InputDriver._fake

def kill_first(driver, steps, *place):
    if steps[0][0] == fatal_event:
        InputDriver._fake = fake
        os.kill(game, signal.SIGKILL)
        while ") Z " not in Path("/proc/{game}/stat").read_text():
            os.sched_yield()
        driver._connection.sync()
    fake(driver, steps, *place)

InputDriver._fake = kill_first
"""


@pytest.mark.parametrize("event", [X.ButtonPress, X.KeyPress])
def test_input_for_a_game_that_has_just_died_reaches_nobody(desktop, witness, event):
    game = start_game(desktop, board=COUNTING)
    prelude = KILL_FIRST.format(game=game.process.pid, event=event)
    done = desktop.run(*command("xmcheat", "-cheat", prelude=prelude))
    assert (done.returncode, done.stderr) == (1, "xmcheat: stopped: the game is gone\n")
    assert witness.input() == []


def test_a_game_is_found_in_a_frame_that_has_a_class_of_its_own(desktop, witness):
    game = start_game(desktop, board=COUNTING)
    frame = witness.window("frame", 40, 40, *(side + 20 for side in game.size()))
    frame.set_wm_class("i3-frame", "i3-frame")
    witness.display.sync()
    game.shell.reparent(frame.id, 5, 5)
    game.settle()
    assert run_bot(desktop, "-cheat")[0] == 0
    assert game.status.startswith("Won")
