"""xsweeper and xsupermine on other desktops, and under hands that do the unexpected."""

import sqlite3
from contextlib import closing

import pytest
from Xlib import X, display
from Xlib.protocol import event as events

from tests.support.desktop import Desktop
from tests.support.picture import contrast
from tests.support.server import Xvfb
from tests.support.xsweeper import KNOWN, KNOWN_MINES, Sweeper, learn_mines, start

UNTOUCHED = ["#######"] * 5


def start_xsupermine(desktop, *options):
    return desktop.start("xsupermine", "-scenario", "easy", "-seed", 3, *options, kind=Sweeper)


def is_managed(desktop):
    return desktop.root.get_attributes().all_event_masks & X.SubstructureRedirectMask


def test_levels_dialogs_and_the_secret_under_twm(private_desktop):
    desktop = private_desktop()
    fonts = "".join(f'{name}Font "fixed"\n' for name in ("Title", "Resize", "Menu", "Icon"))
    (desktop.home / "twmrc").write_text(f'RandomPlacement\nIconManagerFont "fixed"\n{fonts}')
    desktop.spawn("twm", "-f", "twmrc", env={"LANG": "C"})
    desktop.wait_for(lambda: is_managed(desktop), "twm")
    game = start(desktop, "-geometry", "+50+50", board=KNOWN)
    game.point((2, 3))
    game.press("x", "y", "z", "z", "y", "Return", "Shift+Return")
    assert learn_mines(game, [(0, 0), *KNOWN_MINES]) == KNOWN_MINES

    game.choose("game", "expert")
    desktop.wait_for(lambda: game.size()[0] == 790)
    game.choose("game", "custom")
    dialog = game.dialog("customSize")
    dialog.fill(columns=12, rows=3, mines=5)
    dialog.click("ok")
    desktop.wait_for(lambda: game.size()[0] == 322)
    assert game.shape == (12, 3)
    game.click((2, 11), "Button3")
    assert (game.sign((2, 11)), game.finish()) == ("F", "")


def test_each_level_fills_a_window_that_a_tiling_manager_will_not_resize(private_desktop):
    desktop = private_desktop()
    game = start(desktop, "-level", "beginner")
    game.resize(701, 533)
    manager = display.Display(desktop.name)
    manager.screen().root.change_attributes(event_mask=X.SubstructureRedirectMask)
    manager.sync()
    for key, last, side, mines in (
        ("e", (15, 29), 21, "98"),
        ("Shift+m", (9, 9), 42, "14"),
        ("n", (19, 29), 20, "89"),
    ):
        game.click("timelabel", key)
        place = {"x": 0, "y": 0, "width": 701, "height": 533, "border_width": 0}
        refusal = events.ConfigureNotify(
            event=game.shell, window=game.shell, above_sibling=X.NONE, override=False, **place
        )
        game.shell.send_event(refusal, X.StructureNotifyMask)
        game.settle()
        game.forget_widgets()
        game.click(last, "Button3")
        assert (game.size(last), game.text("minecount")) == ((side, side), mines)
    manager.close()
    assert game.finish() == ""


@pytest.mark.parametrize("begin", [start, start_xsupermine])
def test_depth_8_at_192_dpi(private_desktop, begin):
    desktop = private_desktop(screen="1600x1200x8")
    desktop.xrdb("Xft.dpi: 192\n*background: #1d1f21")
    game = begin(desktop)
    game.click((0, 0), "Button3")
    assert (game.size((0, 0)), game.smooth_face((0, 0))) == ((48, 48), "flag")
    assert contrast(*game.look((0, 0)).inset(2).colors[:2]) >= 3
    assert game.finish() == ""


def test_the_game_outlives_its_server(desktop):
    with Xvfb() as server:
        game = start(Desktop(server.name, desktop.home), board=KNOWN)
        game.click((0, 0))
        left = game.signs()
    assert game.wait()[1] == ""
    assert start(desktop, "-resume").signs() == left


def test_a_complaint_too_long_for_the_status_is_printed_whole(desktop):
    game = start(desktop, board=KNOWN)
    game.click((2, 0))
    history = desktop.home / ".local/share/xpygames/history.sqlite"
    with closing(sqlite3.connect(history)) as connection:
        connection.execute("PRAGMA user_version = 99")
    game.choose("records", "last")
    assert f"{history}: written by a newer" in game.finish()


def test_the_click_that_dismisses_a_menu_plays_nothing(desktop):
    game = start(desktop, "-geometry", "+50+50", board=KNOWN)
    for button in ("Button1", "Button3"):
        game.click("help")
        game.click((4, 1), button)
        assert (game.popup_window("help"), game.signs()) == (None, UNTOUCHED)


def test_a_press_that_began_outside_the_field_opens_nothing(desktop):
    game = start(desktop, "-geometry", "+50+50", board=KNOWN)
    for name in ("message", "time"):
        game.hold(1, name)
        game.release(1, (2, 0))
        assert game.signs() == UNTOUCHED
    game.press("Button1")
    assert game.sign((2, 0)) == "!"


def test_a_round_that_ends_under_a_pressed_button_leaves_nothing_sunken(desktop):
    game = start_xsupermine(desktop)
    game.hold(2, (4, 4))
    assert game.sign((4, 4)) == "_"
    game.press("F9")
    field = "".join(game.signs(9, 9))
    assert (field.count("_"), field.count("*")) == (0, 10)


def test_a_window_that_grows_stays_on_the_screen(desktop):
    game = desktop.start("xsweeper", "-level", "s", "-geometry", "-0-0")
    game.click("timelabel", "n")
    box, screen = game.shell.get_geometry(), desktop.root.get_geometry()
    assert box.width > 700
    assert (box.x + box.width + 2, box.y + box.height + 2) == (screen.width, screen.height)
