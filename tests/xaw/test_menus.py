"""Menus, by hand and by eye."""

import pytest

from tests.support.picture import contrast
from tests.xaw.popups import (
    PROBE,
    SHARED_LINES,
    is_grabbed,
    is_on_screen,
    start,
    start_twm,
    wait_for_a_tick,
)

ENTRIES = ("apple", "banana", "cherry")


def point_at(game, entry):
    x, y, width, height = game.entry_box("fruit", entry)
    game.desktop.move(x + width // 2, y + height // 2)
    game.settle()


def look_at(game, entry):
    return game.desktop.look(game.desktop.root, game.entry_box("fruit", entry))


def highlighted(game):
    return [entry for entry in ENTRIES if look_at(game, entry).ground == (0, 0, 0)]


def hold(game, is_down):
    game.desktop.button(1, is_down)
    game.settle()


def assert_closed(game, log):
    assert game.popup_window("fruit") is None
    assert is_grabbed(game.desktop) == (False, False)
    assert game.text("log") == log


@pytest.mark.parametrize("has_twm", [False, True])
def test_dragging_clicking_and_keys(private_desktop, has_twm):
    desktop = private_desktop()
    if has_twm:
        start_twm(desktop)
    game = start(desktop)

    game.point("fruit")
    hold(game, True)
    assert highlighted(game) == []
    for entry, lit in (("apple", ["apple"]), ("line", []), ("banana", ["banana"])):
        point_at(game, entry)
        assert highlighted(game) == lit
    hold(game, False)
    assert_closed(game, "banana")

    # A drag that comes back to the button is no click.
    game.point("fruit")
    hold(game, True)
    point_at(game, "apple")
    game.point("fruit")
    hold(game, False)
    assert_closed(game, "banana")

    game.click("fruit")
    assert is_grabbed(desktop) == (True, True)
    wait_for_a_tick(game)
    point_at(game, "cherry")
    game.press("Button4", "x")
    assert (highlighted(game), game.value("log", "label")) == (["cherry"], "banana")
    game.press("Button1")
    assert_closed(game, "cherry")

    for dismiss in (
        lambda: game.click("button"),
        lambda: game.click("fruit"),
        lambda: game.press("Escape"),
        lambda: (desktop.move(900, 700), game.press("Button1")),
    ):
        game.click("fruit")
        game.press("Down")
        dismiss()
        assert_closed(game, "cherry")

    game.click("fruit")
    for key, entry in (("Up", "cherry"), ("Down", "apple"), ("Down", "banana"), ("Up", "apple")):
        game.press(key)
        assert highlighted(game) == [entry]
    game.press("Return")
    assert_closed(game, "apple")
    game.click("button")
    assert (game.text("log"), game.finish()) == ("button", "")


def test_a_drag_that_is_over_before_the_menu_is_up(desktop):
    game = start(desktop)
    game.click("fruit")
    x, y, _, _ = game.entry_box("fruit", "cherry")
    game.press("Escape")
    with game.stopped():
        desktop.button(1, True)
        desktop.move(x + 3, y + 3)
        desktop.button(1, False)
    game.settle()
    assert_closed(game, "cherry")


def test_a_menu_goes_with_its_window(desktop):
    game = start(desktop)
    game.click("fruit")
    game.shell.unmap()
    game.settle()
    assert (game.popup_window("fruit"), is_grabbed(desktop)) == (None, (False, False))


def test_an_insensitive_entry_is_passed_over(desktop):
    game = start(desktop, lines=["*banana.sensitive: off", "*fruit.menu.label: Fruit"])
    game.choose("fruit", "banana")
    game.choose("fruit", "menuLabel")
    assert_closed(game, "log")
    game.click("fruit")
    game.press("Down", "Down", "Return")
    assert_closed(game, "cherry")


@pytest.mark.parametrize("row_height", [90, 170])
def test_a_menu_stays_on_the_screen_and_off_its_button(desktop, row_height):
    lines = [f"*rowHeight: {row_height + desktop.root.get_geometry().height // 8}"]
    game = start(desktop, place="-0-0", lines=[*lines, "*apple.width: 450"])
    game.click("fruit")
    assert is_on_screen(desktop, game.popup_window("fruit"))
    game.press("Escape")
    game.choose("fruit", "cherry")
    assert_closed(game, "cherry")


@pytest.mark.parametrize(
    "line", ["*background: #1d1f21", "*foreground: #c5c8c6", "*menu*foreground: white"]
)
def test_entries_are_readable_in_half_a_theme(desktop, line):
    game = start(desktop, lines=[line])
    game.click("fruit")
    game.press("Down")
    lit, plain = look_at(game, "apple").colors, look_at(game, "banana").colors
    assert lit == plain[::-1]
    assert contrast(*plain) >= 4.5


def test_magnify_fonts_and_editres_size_the_entries(desktop):
    def size(game):
        game.click("fruit")
        box = game.entry_box("fruit", "banana")
        game.press("Escape")
        return box[2:]

    assert size(start(desktop, "-magnify", 2, shared="")) == (2 * (6 * 6 + 8), 32)
    game = start(desktop, "-fn", "10x20", shared="", lines=["*geometry: 80x24+0+0"])
    assert size(game) == (6 * 10 + 8, 25)
    assert game.editres.set(game.widgets["apple"], "label", "a pineapple") is None
    assert size(game) == (11 * 10 + 8, 25)
    assert "translations" not in {row[0] for row in game.editres.resources(game.widgets["apple"])}


def test_explain_knows_popups_and_every_shared_line_reaches_something(desktop):
    (desktop.home / "Probe").write_text(SHARED_LINES)
    lines = ("-xrm", "*menu.apple.label: x", "-xrm", "*size*rows.width: 9")
    shown = desktop.run(*PROBE, "-explain", *lines).stdout
    assert "takes effect for apple" in shown
    assert "takes effect for rows" in shown
    assert "*Dialog.Text*editType" in shown
    assert "match nothing" not in shown
