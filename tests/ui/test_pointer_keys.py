"""The flag and open keys act under the pointer if that moved last, and else on the cursor."""

import pytest

from tests.support import xmines, xsupermine, xsweeper
from tests.support.xsweeper import flags


@pytest.fixture
def game(desktop):
    return xsweeper.start(desktop, board=xsweeper.KNOWN)


def test_whichever_moved_last_gets_the_key(game):
    game.point((4, 1))
    game.press("f")
    game.press("Up", "f")
    assert flags(game) == {(4, 1), (3, 1)}
    game.point((3, 3))
    game.press("space")
    assert game.sign((3, 3)) == "1"
    game.point("message")  # off the field, the cursor is all there is
    game.press("Right", "f")
    assert flags(game) == {(4, 1), (3, 1), (3, 4)}


def test_a_brush_of_the_touchpad_is_no_move_but_a_move_within_a_cell_is(game):
    x, y, *_ = game.box((0, 0))
    game.desktop.move(x + 5, y + 5)
    game.press("Right")
    game.desktop.move(x + 7, y + 4)
    game.press("f")
    game.desktop.move(x + 15, y + 5)
    game.press("f")
    assert flags(game) == {(2, 4), (0, 0)}


def test_the_cursor_hides_when_the_pointer_takes_over(game):
    plain = game.look((2, 4)).rows
    game.point((0, 0))
    game.press("Right")
    assert game.look((2, 4)).rows != plain
    game.point((0, 1))
    game.settle()
    assert game.look((2, 4)).rows == plain


def test_a_window_that_opens_under_a_resting_pointer_is_no_move(desktop, game):
    game.point((0, 0))
    game.finish()
    game = xsweeper.start(desktop, board=xsweeper.KNOWN)
    game.press("f")
    assert flags(game) == {(2, 3)}


def test_a_pointer_on_a_window_that_covers_the_field_is_not_on_the_field(desktop, game):
    cover = desktop.root.create_window(*game.box((0, 0)), 0, 0, override_redirect=True)
    cover.map()
    game.shell.set_input_focus(1, 0)
    game.point((0, 0))
    game.press("f")
    cover.destroy()
    assert flags(game) == {(2, 3)}


@pytest.mark.parametrize("receiver", ["xsweeper", "*form", "*cell", "*cell.Core"])
def test_in_a_scrolled_field_whichever_widget_gets_the_key(desktop, receiver):
    keys = f"{receiver}.translations: #override <Key>F7: Redraw()"
    lines = ("-xrm", keys, "-xrm", "*cell.borderWidth: 5")
    game = xsweeper.start(desktop, "-rows", 40, "-columns", 20, "-mines", 99, *lines)
    game.resize(500, 300)
    game.point("message")
    game.press(*["Next"] * 6)
    x, y, width, height = game.box((38, 9))
    for corner, face in [((x, y), "flag"), ((x + width - 1, y + height - 1), "")]:
        desktop.move(*corner)
        game.press("f")
        assert game.face((38, 9)) == face


def test_xsupermine(desktop):
    game = xsupermine.start(desktop, "-scenario", "easy")
    game.point((1, 2))
    game.press("f")
    assert game.face((1, 2)) == "flag"


def test_xmines_marks_under_the_pointer_or_in_the_frame_of_a_jump(desktop):
    game = xmines.start(desktop, *xmines.KNOWN)
    game.point((2, 0))
    game.press("f")
    game.point((1, 3))
    game.press("s", "g", "Right", "s")
    game.point((3, 4))
    game.press("f", "Escape")
    marks = {(2, 0): "flag", (1, 3): "ok", (0, 1): "ok", (3, 4): "flag"}
    assert game.faces() == xmines.KNOWN_OPENING | marks
