"""A held key repeats as fast as the program can act, and queues no work."""

import pytest
from Xlib import X

from tests.support.watched import queue_keys
from tests.support.xsweeper import Sweeper

COLUMNS = 41
CENTRE = 20


@pytest.fixture
def game(private_desktop):
    desktop = private_desktop(screen="1200x300x24")
    assert desktop.run("xset", "r", "rate", 150, 50).returncode == 0
    game = desktop.start("xsweeper", "-rows", 3, "-columns", COLUMNS, "-mines", 9, kind=Sweeper)
    game.point("message")
    return game


def steps_made(game):
    game.press("f", "Up")  # the cursor would hide the flag
    return "".join(game.signs(3, COLUMNS)).index("F") % COLUMNS - CENTRE


def test_repeats_that_waited_for_a_busy_program_are_passed_over(game):
    desktop = game.desktop
    for window in (game.shell, *game.shell.query_tree().children):
        window.change_attributes(event_mask=X.KeyPressMask)
    with game.stopped():
        desktop.key("Right", True)
        for _ in range(10):
            desktop.wait_for_event(lambda event: event.type == X.KeyPress)
        desktop.key("Right", False)
    assert steps_made(game) == 2  # the press, and the last repeat


def test_a_held_key_repeats_for_a_program_that_keeps_up(game):
    before = game.look("R1C40")
    game.desktop.key("Right", True)
    game.desktop.wait_for(lambda: game.look("R1C40") != before)
    game.desktop.key("Right", False)
    assert steps_made(game) == COLUMNS - 1 - CENTRE


def test_no_real_press_is_lost_however_late_it_is_read(game):
    with game.stopped():
        queue_keys(game.desktop, ["Right"] * 12)
        game.desktop.display.sync()
    assert steps_made(game) == 12
