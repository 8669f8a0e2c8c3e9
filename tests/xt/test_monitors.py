"""Windows, menus and dialogs on unequal monitors, and on a screen that has changed its size."""

import pytest

from tests.xaw.popups import start_twm

LARGE, SMALL = (0, 0, 1000, 900), (1000, 300, 600, 400)
LARGE_FIELD = ("xmines", "-rows", 100, "-columns", 100)


def xrandr(desktop, *arguments):
    done = desktop.run("xrandr", *arguments)
    assert done.returncode == 0, done.stderr


def set_monitors(desktop, *boxes):
    for number, (x, y, width, height) in enumerate(boxes):
        place, output = f"{width}/1x{height}/1+{x}+{y}", "none" if number else "screen"
        xrandr(desktop, "--setmonitor", f"m{number}", place, output)


def assert_on(desktop, window, monitor):
    size, corner = window.get_geometry(), desktop.root.translate_coords(window, 0, 0)
    x, y, width, height = monitor
    assert x <= corner.x <= x + width - size.width
    assert y <= corner.y <= y + height - size.height


@pytest.fixture
def unequal(private_desktop):
    desktop = private_desktop(screen="1600x900x24")
    set_monitors(desktop, LARGE, SMALL)
    return desktop


def test_the_first_size_fits_the_monitor(unequal):
    for options, monitor in (
        ((), LARGE),
        (("-geometry", "+1000+300"), SMALL),
        (("-geometry", "-0-200"), SMALL),
    ):
        game = unequal.start(*LARGE_FIELD, *options)
        assert_on(unequal, game.shell, monitor)
        assert game.size()[0] > monitor[2] - 50
        assert game.finish() == ""


def test_a_window_leaves_a_corner_that_no_monitor_shows(private_desktop):
    desktop = private_desktop(screen="1600x900x24")
    monitor = (0, 300, 600, 400)
    set_monitors(desktop, monitor, (600, 0, 1000, 900))
    assert_on(desktop, desktop.start(*LARGE_FIELD).shell, monitor)


def test_a_window_fits_the_monitor_that_the_window_manager_chose(unequal):
    start_twm(unequal)
    unequal.move(1300, 500)
    game = unequal.start(*LARGE_FIELD)
    unequal.wait_for(lambda: game.size() == (984, 820), "the large monitor's size")


@pytest.mark.parametrize(
    ("place", "monitor"), [("+1420+640", SMALL), ("+1000+300", SMALL), ("+800+600", LARGE)]
)
def test_menus_and_dialogs_stay_on_the_monitor(unequal, place, monitor):
    game = unequal.start("xsweeper", "-geometry", place)
    game.click("game")
    assert_on(unequal, game.popup_window("game"), monitor)
    game.pick("custom", "game")
    assert_on(unequal, game.dialog("customSize").shell, monitor)


def test_popups_follow_a_screen_that_shrinks(private_desktop):
    desktop = private_desktop(screen="1600x900x24")
    game = desktop.start("xsweeper", "-geometry", "+500+400")
    game.choose("game", "custom")
    game.press("Escape")
    xrandr(desktop, "--newmode", "640x480", *[0, 640, 0, 0, 0, 480, 0, 0, 0])
    xrandr(desktop, "--addmode", "screen", "640x480")
    xrandr(desktop, "-s", "640x480")
    game.click("game")
    assert_on(desktop, game.popup_window("game"), (0, 0, 640, 480))
    game.pick("custom", "game")
    assert_on(desktop, game.dialog("customSize").shell, (0, 0, 640, 480))
