"""Hovering, fast keys, the menu, the clipboard, slips and colours."""

import time
from itertools import pairwise

import pytest
from Xlib import XK, X
from Xlib.ext import xtest

from tests.support.xcubes import start

FLAT = (4, 4, 1)
RING = [14, 10, 11, 15]


def centres(game):
    left, top, _, _ = game.box("cubes")
    return [(left + x + side // 2, top + y + side // 2) for x, y, side, _ in game.slots(4)]


def sweep(game, points, seconds=0):
    for point in points:
        game.desktop.move(*point)
        time.sleep(seconds)  # the pace of the player, not a wait
    game.settle()


def test_thirty_moves_a_second_lose_none(desktop):
    game = start(desktop, FLAT, "-hover", delay=12)
    at = centres(game)
    sweep(game, [at[place] for place in [15, *RING * 6]], 1 / 30)
    assert game.moves == 24
    for key in ["Right", "Down", "Left", "Up"] * 6:
        desktop.press(key)
        time.sleep(1 / 30)
    game.settle()
    assert (game.moves, game.tiles()) == (48, [*range(1, 16), 0])


def test_a_sweep_slides_the_bricks_that_its_events_skip(desktop):
    game = start(desktop, FLAT)
    at = centres(game)
    sweep(game, [at[15], at[14]])
    assert game.moves == 0
    game.choose("game", "hover")
    game.point("message")
    before = game.moves
    with game.stopped():
        for place in (15, 12, 3):  # along the last row, then across the diagonal
            desktop.move(*at[place])
    game.settle()
    assert (before, game.moves, game.tiles()[3]) == (0, 9, 0)


def test_the_way_to_the_space_makes_no_move(desktop):
    game = start(desktop, FLAT, "-hover", "-scramble", "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15")
    at = centres(game)
    sweep(game, [at[15], at[12]])
    assert game.moves == 0
    sweep(game, [at[13]])
    assert game.moves == 1


def test_hovering_works_after_button_3_and_stops_at_the_win(desktop):
    game = start(desktop, FLAT, "-hover", "-scramble", "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15")
    at = centres(game)
    sweep(game, [at[12], at[13]])
    game.press("Button3")
    sweep(game, [at[15], at[3]])
    assert (game.moves, game.comment) == (3, "Solved!")


def test_a_burst_that_looks_like_a_held_key_loses_no_move(desktop):
    # Only a window that asks for releases can take real presses for repeats.
    game = start(desktop, (8, 1, 1), "-xrm", "*form.translations: #override <KeyUp>F12: Info()")
    code = desktop.display.keysym_to_keycode(XK.XK_Right)
    with game.stopped():
        for milliseconds in (110, *[33] * 6):
            xtest.fake_input(desktop.display, X.KeyPress, code)
            desktop.display.sync()
            time.sleep(milliseconds / 1000)  # held so long, then let go and pressed in one instant
            xtest.fake_input(desktop.display, X.KeyRelease, code)
        desktop.display.sync()
    game.settle()
    assert game.moves == 7


def test_a_slip_in_a_timed_solve_asks_first(desktop):
    game = start(desktop, FLAT)
    game.press("r", "Up", "Down")
    tiles, moves = game.tiles(), game.moves
    for key in ("w", "w", "a", "s", "s", "d", "h", "g", "c", "r", "Ctrl+Up", "q"):
        game.press(key)
        assert game.comment == "Spoil this solve? Return: yes"
    assert game.tiles() == tiles
    game.press("Up", "Return")  # a move answers no
    assert (game.moves, game.comment) == (moves + 1, "Playing")
    game.press("h", "Return")
    game.wait_for_comment("Hint")


def test_ctrl_c_quits_a_timed_solve_at_once(desktop):
    game = start(desktop, FLAT)
    game.press("r", "Up", "Down")
    desktop.press("Ctrl+c")
    game.process.wait(10)
    assert game.process.returncode == 0


def test_a_scramble_is_copied_pasted_and_typed(desktop):
    game = start(desktop, FLAT, "-scramble", "1 2 3/4 5 6/0 7 8")
    game.press("c")
    game.choose("game", "2x2x2")
    assert game.sides == (2, 2, 2)
    game.point("message")
    game.press("Ctrl+v")
    desktop.wait_for(lambda: game.sides == (3, 3, 1))
    game.press("Left", "Left", "Shift+c", "Ctrl+v")
    assert "L2" in game.dialog("scramblePrompt").value("note", "label")
    game.press("Escape")
    game.choose("game", "enterscramble")
    game.dialog("scramblePrompt")
    game.type("1 2/0 3")
    game.press("Return")
    assert game.tiles() == [1, 2, 0, 3]


def test_a_bad_scramble_option_gets_its_cause(desktop):
    ran = desktop.run("xcubes", "-scramble", "2 1/3 0")
    assert ran.returncode == 1
    assert ran.stderr == "xcubes: -scramble: unsolvable: two bricks would have to change places\n"


@pytest.mark.parametrize("look", ["light", "dark"])
def test_the_schemes_group_the_bricks(desktop, look):
    game = start(desktop, FLAT, "-xrm", f"*colorScheme: {look}")
    slots = game.slots(4)
    for scheme, groups in ("row", "000011112222333"), ("fringe", "000001110122012"):
        game.choose("game", scheme)
        picture = game.look("cubes")
        shades = [picture.rows[y + 12][x + 12] for x, y, _, _ in slots[:15]]
        assert "".join(str(list(dict.fromkeys(shades)).index(each)) for each in shades) == groups
        assert game.tiles() == [*range(1, 16), 0]


def test_large_numbers_are_readable_on_a_screen_of_8_bits(private_desktop):
    game = start(private_desktop(screen="1000x900x8"), FLAT, "-geometry", "800x800")
    x, y, side, _ = game.slots(4)[9]
    rows = game.look("cubes").crop(x, y, side, side).inset(side // 8).rows
    shade, middle = rows[0][0], rows[len(rows) * 2 // 5]
    assert {pixel for row in rows for pixel in row} == {shade, (0, 0, 0)}
    strokes = sum(a == shade != b for a, b in pairwise(middle))
    assert strokes >= 3  # the 1, and both sides of the 0


def test_solve_cubes_answers_a_scramble_in_kind(desktop):
    text = "1 2 3/4 5 6/0 7 8"
    (file := desktop.home / "scramble.txt").write_text(text)
    for given in (text, file):
        assert desktop.run("xpygames", "solve-cubes", given).stdout == "L2\n"
    assert "the scramble: unsolvable" in desktop.run("xpygames", "solve-cubes", "2 1/3 0").stderr
