"""Windows, menus and dialogs on unequal monitors, and on a screen that has changed its size."""

import re

import pytest

from tests.support.running import is_viewable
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
    unequal.wait_for(lambda: game.size() == (982, 818), "the large monitor's size")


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


TINY = (0, 0, 320, 200)


def assert_all_on(game, monitor):
    """Every window that shows, but for the field, which scrolls."""
    for widget in game.editres.tree():
        window = game.desktop.window(widget.window)
        if widget.window and not re.search(r"\.cell\b", widget.path) and is_viewable(window):
            assert_on(game.desktop, window, monitor)


@pytest.mark.parametrize(
    ("command", "button", "entry", "dialog"),
    [
        ("xmines", "title", "custom", "customSize"),
        ("xsweeper", "game", "custom", "customSize"),
        ("xsupermine", "application", "create", "createbox"),
    ],
)
def test_all_fits_a_tiny_screen(private_desktop, command, button, entry, dialog):
    game = private_desktop(screen="320x200x24").start(command)
    game.click(button)
    assert_all_on(game, TINY)
    game.pick(entry, "xmines" if command == "xmines" else button)
    prompt = game.dialog(dialog)
    prompt.press("Ctrl+a", "Ctrl+k", "Return")
    assert prompt.value("note", "label")
    assert_all_on(game, TINY)
    prompt.click("cancel")
    prompt.wait_until_closed()
    assert game.finish() == ""


def test_an_info_window_turns_pages_only_while_its_monitor_is_small(private_desktop):
    desktop = private_desktop(screen="1000x900x24")
    game = desktop.start("xcubes")

    def read_info(monitor):
        set_monitors(desktop, monitor)
        game.click("info")
        info, pages = game.other_shell(), []
        assert_on(desktop, info.shell, monitor)
        while is_viewable(info.shell):
            pages.append(info.value("text", "label"))
            info.click("text")
        xrandr(desktop, "--delmonitor", "m0")
        return pages

    (whole,), pages = read_info(LARGE), read_info(TINY)
    bodies, _, footers = zip(*(page.rpartition("\n") for page in pages), strict=True)
    assert " ".join(bodies).split() == whole.split()
    assert footers[1].strip() == f"2/{len(pages)}: click or press space"
    assert read_info(LARGE) == [whole]
