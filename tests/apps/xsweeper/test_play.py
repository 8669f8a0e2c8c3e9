"""xsweeper under the hands of a player."""

import re
from itertools import product

import pytest
from Xlib import X
from Xlib.ext import xtest

from tests.support.picture import contrast
from tests.support.running import is_viewable
from tests.support.xsweeper import KNOWN, KNOWN_MINES, KNOWN_SAFE, last_game, learn_mines, start

UNTOUCHED = ["#######"] * 5
OPENED = [".......", "11111..", "####1..", "####111", "#######"]


@pytest.fixture
def game(desktop):
    game = start(desktop, "-geometry", "+50+50", board=KNOWN)
    yield game
    assert game.finish() == ""


def test_a_cell_sinks_on_press_follows_the_drag_and_opens_on_release(game):
    game.hold(1, (3, 0))
    assert game.signs()[3] == "_######"
    game.point((3, 2))
    game.settle()
    assert game.signs()[3] == "##_####"
    game.release(1)
    assert game.signs() == [*UNTOUCHED[:3], "##2####", UNTOUCHED[4]]


def test_a_release_outside_the_field_does_nothing_and_nothing_sticks(game):
    for buttons in ([1], [2], [1, 3]):
        for button in buttons:
            game.hold(button, (2, 3))
        assert "_" in game.signs()[2]
        game.desktop.move(900, 900)
        for button in buttons:
            game.release(button)
        assert game.signs() == UNTOUCHED
    game.hold(1, (2, 3))
    game.release(1, "restart")
    assert (game.signs(), game.text("time")) == (UNTOUCHED, "0")


def test_a_restart_under_a_pressed_button_opens_nothing(game):
    game.hold(1, (0, 0))
    game.press("F2")
    game.release(1)
    assert game.signs() == UNTOUCHED


def test_button_3_flags_on_press_and_the_flag_protects(game):
    game.hold(3, (2, 3))
    assert (game.sign((2, 3)), game.text("minecount")) == ("F", "3")
    game.release(3)
    game.press("Button1")
    assert game.sign((2, 3)) == "F"
    game.press("Shift+Button1")  # takes it off, and the release must not open the mine
    assert (game.signs(), game.text("minecount")) == (UNTOUCHED, "4")


def test_a_flood_takes_flags_off(game):
    game.click((0, 6), "Button3")
    game.click((0, 0))
    assert (game.signs(), game.text("minecount")) == (OPENED, "4")


CHORDS = {
    "button 2": "+2 -2",
    "button 1": "+1 -1",
    "1 then 3, lifting 1 first": "+1 +3 -1 -3",
    "1 then 3, lifting 3 first": "+1 +3 -3 -1",
    "3 then 1, lifting 1 first": "+3 +1 -1 -3",
    "3 then 1, lifting 3 first": "+3 +1 -3 -1",
}


@pytest.mark.parametrize("chord", CHORDS)
def test_every_kind_of_chord(game, chord):
    def play():
        for step in CHORDS[chord].split():
            (game.hold if step[0] == "+" else game.release)(int(step[1]), (1, 3))

    game.click((0, 0))
    play()
    assert game.signs() == OPENED  # the flag is missing
    game.click((2, 3), "Button3")
    play()
    assert game.signs()[2] == "##1F1.."


def test_both_buttons_on_a_covered_cell_open_nothing(game):
    game.hold(1, (1, 1))
    game.hold(3)
    assert game.signs()[:3] == ["___####"] * 3
    game.release(3)
    game.release(1)
    assert game.signs() == UNTOUCHED


def test_flag_then_chord_without_lifting_button_3(game):
    game.click((0, 0))
    game.hold(3, (2, 3))
    game.hold(1, (1, 3))
    assert game.signs()[2] == "##_F1.."
    game.release(1)
    game.hold(1, (2, 2))
    game.release(1)
    game.release(3)
    assert game.signs()[2:4] == ["#11F1..", "#221111"]


def test_a_chord_on_a_wrong_flag_loses_and_says_why(game):
    game.click((0, 0))
    game.click((2, 2), "Button3")
    game.click((4, 6), "Button3")
    game.click((1, 3), "Button2")
    game.wait_for_status("safe move existed")
    assert game.status.startswith("Boom! A flag was wrong.")
    lost = [OPENED[0], "1111L..", "*#x!1..", "####111", "#*####F"]
    assert game.signs() == lost
    for chord in ("Button1", "Button2", "Button3"):
        game.click((3, 0), chord)
    game.hold(1, (3, 0))
    assert game.signs() == lost


def test_a_safe_chord_never_explodes(desktop):
    game = start(desktop, "-safechord", board=KNOWN)
    game.click((0, 0))
    game.click((2, 2), "Button3")
    game.click((1, 3), "Button2")
    assert game.signs()[2] == "##F#1.."


def test_opening_the_last_safe_cell_wins_and_flags_the_rest(game):
    for cell in KNOWN_SAFE:
        if game.sign(cell) == "#":
            game.click(cell)
    assert game.signs() == [*OPENED[:2], "F11F1..", "2221111", "1F1..1F"]
    assert game.text("minecount") == "0"
    score = r"Won in \d+\.\d{3} s\. No record: board\.\s3BV 7, 3BV/s [\d.]+, efficiency 70%"
    assert re.fullmatch(score, game.status)


@pytest.mark.parametrize(("option", "is_won"), [("-noflagswin", False), ("-flagswin", True)])
def test_flags_win_only_if_asked_to(desktop, option, is_won):
    game = start(desktop, option, board=KNOWN)
    game.click((0, 0))
    for mine in KNOWN_MINES:
        game.click(mine, "Button3")
    assert game.status.startswith("Won") == is_won


def test_question_marks(desktop):
    game = start(desktop, "-xrm", "*questionMarks: on", board=KNOWN)
    for sign, left in (("F", "3"), ("?", "4"), ("#", "4"), ("F", "3"), ("?", "4")):
        game.click((3, 0), "Button3")
        assert (game.sign((3, 0)), game.text("minecount")) == (sign, left)
    game.press("Button1")
    assert game.sign((3, 0)) == "2"


def test_the_clock_starts_with_the_first_open_cell_and_ticks_by_itself(game):
    game.click((3, 0), "Button3")
    assert game.text("time") == "0"
    game.click((0, 0))
    game.desktop.wait_for(lambda: game.text("time") not in ("0", "", "<unreadable>"))
    game.click("restart")
    assert (game.text("time"), game.text("minecount"), game.signs()) == ("0", "4", UNTOUCHED)


def test_1000_clicks_with_no_pause_all_count(desktop):
    game = start(
        desktop, "-cellsize", 16, board="*" * 50 + ("\n" + "." * 50 + "\n" + "*" * 50) * 10
    )
    cells = list(product(range(20), range(50)))
    left, top, _, _ = game.box("cell")
    for row, column in cells:
        button = 1 if row % 2 else 3
        xtest.fake_input(
            desktop.display, X.MotionNotify, x=left + 18 * column + 9, y=top + 18 * row + 9
        )
        xtest.fake_input(desktop.display, X.ButtonPress, button)
        xtest.fake_input(desktop.display, X.ButtonRelease, button)
    game.settle()
    assert re.fullmatch(r"Won .*\s3BV 500, .* efficiency 50%", game.status)
    assert last_game(desktop).moves[-1].cell == 999
    assert len(last_game(desktop).moves) == 1000


def test_the_keys_of_the_terminal(game):
    def cursor():
        cells = product(range(5), range(7))
        return [
            c for c in cells if {game.look(c).rows[0][5], game.look(c).rows[-1][5]} == {(0, 0, 0)}
        ]

    game.point("timelabel")
    assert cursor() == []
    for keys, place in (
        ("k w", (0, 3)),
        ("Up 8 j s", (2, 3)),  # it stops at the edge
        ("Down 2 KP_8", (3, 3)),
        ("h a Left 4", (3, 0)),
        ("l d Right 6", (3, 4)),
    ):
        game.press(*keys.split())
        assert cursor() == [place]
    game.press("g", "k", "Return", "h", "f", "k", "space", "space", "j", "j", "0", "k", "k", "k")
    assert game.signs()[1:4] == ["11111..", "##1F1..", "###F111"]
    game.click((3, 0))
    assert cursor() == []
    for key, shape in (("e", (30, 16)), ("n", (30, 20)), ("Shift+n", (20, 20)), ("m", (15, 15))):
        game.press(key)
        assert game.shape == shape
    game.point("timelabel")
    game.press("Shift+m", "f", "r")
    assert (game.shape, game.text("minecount")) == ((10, 10), "14")
    game.press("b")
    assert (game.shape, game.text("minecount")) == ((10, 10), "15")


@pytest.mark.parametrize("locks", [[], ["Caps_Lock", "Num_Lock"]], ids=["plain", "locks on"])
def test_the_secret(private_desktop, locks):
    desktop = private_desktop()
    desktop.press(*locks)
    game = start(desktop, "-geometry", "+50+50", board=KNOWN)
    cells = list(product(range(5), range(7)))
    before = desktop.root.query_tree().children
    game.point((2, 3))
    game.press("x", "x", "y", "z", "z", "y", "Return", "Shift+Return")
    (pixel,) = filter(is_viewable, {*desktop.root.query_tree().children} - {*before})
    box = pixel.get_geometry()
    assert (box.x, box.y, box.width, box.height, box.border_width) == (0, 0, 1, 1, 0)
    assert pixel.get_attributes().override_redirect
    assert desktop.look(pixel).ground == (0, 0, 0)
    assert (learn_mines(game, cells), game.signs()) == (KNOWN_MINES, UNTOUCHED)

    game.press("F2")
    assert learn_mines(game, cells) == set()  # not dealt yet
    game.click((0, 0))
    mines = learn_mines(game, cells)
    for cell in set(cells) - mines:
        game.click(cell)
    assert len(mines) == 4
    assert game.status.startswith("Won")
    assert "No record: secret." in game.status


@pytest.mark.parametrize("size", [16, 32])
@pytest.mark.parametrize("theme", [["+rv"], ["-rv"], ["-bg", "#1d1f21", "-fg", "#c5c8c6"]])
def test_it_is_readable_at_both_sizes_light_and_dark(desktop, size, theme):
    game = start(desktop, "-cellsize", size, *theme, "-xrm", "*questionMarks: on", board=KNOWN)
    for cell, clicks in (
        ((0, 0), "1"),
        ((3, 0), "33"),
        ((3, 1), "3"),
        ((4, 6), "3"),
        ((2, 3), "1"),
    ):
        game.click(cell, f"Button{clicks[0]}")
        game.press(*(f"Button{button}" for button in clicks[1:]))
    game.wait_for_status("safe move existed")
    assert game.signs()[2:] == ["*#o!1..", "?x##111", "#*####F"]
    flags = [(3, 1), (4, 6)]
    for cell in [(1, 0), (2, 0), (2, 3), (3, 0), *flags]:
        assert contrast(*game.look(cell).inset(2).colors) >= (3 if cell in flags else 4.5)
    for name in ("game", "minecount", "message"):
        assert contrast(*game.look(name).colors) >= 4.5


def test_a_click_lands_on_the_right_cell_of_a_scrolled_field(private_desktop):
    game = start(private_desktop(screen="640x480x24"), board=("*." * 30 + "\n") * 40)
    game.point((3, 3))
    game.press(*["Button5"] * 20, *["Shift+Button5"] * 20)
    game.click((38, 57))
    game.hold(1, (37, 57))
    game.release(1, "message")  # over cells that are scrolled out of view
    assert (game.sign((38, 57)), game.sign((37, 57)), game.status) == (
        "6",
        "#",
        "60x40, 1200 mines.\nNo record: the field is known.",
    )
