"""Resources that change a widget's look, where libXaw cannot be the judge."""

import pytest
from Xlib import X
from Xlib.ext import xtest

FIELD = "mineinputcount"
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def start(desktop, *lines):
    return desktop.start("xmines", *(word for line in lines for word in ("-xrm", line)))


def test_cursor_name_beats_cursor(desktop):
    lines = ["*Command.cursor: pirate", "*hint.cursorName: question_arrow"]
    game = start(desktop, *lines, "*info.cursor: question_arrow")
    game.point("hint")
    same = [
        game.window(name).xtest_compare_cursor(xtest.CurrentCursor) for name in ("info", "quit")
    ]
    assert same == [True, False]
    assert game.finish() == ""


def test_the_caret_has_its_own_colour(desktop):
    game = start(desktop, f"*{FIELD}*cursorColor: red", f"*{FIELD}.textSink.foreground: blue")
    assert set(game.look(FIELD).colors) == {WHITE, RED, BLUE}


def test_a_field_without_echo_hides_its_selection_too(desktop):
    keys = "*Text.translations: #override <Key>z: select-all()"
    game = start(desktop, "*echo: off", "*displayCaret: off", keys)
    game.click(FIELD, "z")
    assert game.look(FIELD).colors == [WHITE]
    assert game.value(FIELD, "string").isdecimal()


@pytest.mark.parametrize(("enabled", "end"), [("on", ""), ("off", "7")])
def test_enable_undo(desktop, enabled, end):
    keys = "*Text.translations: #override <Key>z: insert-string(7) undo()"
    game = start(desktop, f"*textSource.enableUndo: {enabled}", keys)
    before = game.value(FIELD, "string")
    game.click(FIELD, "Ctrl+e")
    game.press("z")
    assert game.value(FIELD, "string") == before + end


def test_ancestor_sensitive(desktop):
    game = start(desktop, "*hint.ancestorSensitive: off")
    game.click("hint")
    assert game.text("hintcount") == "0"


def test_a_font_set_gives_the_first_font_that_has_the_text(desktop):
    fonts = "*fontSet: -misc-fixed-bold-r-normal--18-*, -misc-fixed-medium-r-normal--20-*"
    game = start(desktop, "*Command.international: on", fonts, "*quit.label: ∮", "*hint.label: é")
    assert (game.size("hint"), game.size("quit")) == ((9 + 8, 18 + 4), (10 + 8, 20 + 4))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("displayList: lines 1,2,3", "lines cannot take 3 arguments"),
        ("displayList: circle 1", 'there is no operator "circle"'),
        ("displayList: point 1,1/0", '"1/0" is no coordinate'),
        ("displayList: fg nocolour", 'foreground cannot use "nocolour"'),
        ("displayList: line-width 256", "is no number from 0 to 255"),
        ("fontSet: -no-such-*", "the server has no such font"),
        ("fontSet: " + "fixed," * 33, "it may have 32 names"),
    ],
)
def test_a_bad_value_gets_one_warning_with_its_cause(desktop, line, cause):
    (warning,) = start(desktop, f"*{line}").finish().splitlines()
    assert cause in warning


def test_a_display_list_comes_and_goes_live(desktop):
    game = start(desktop)
    for text, expected in (("fg red;fill-rect 0,0,-0,-0", RED), ("", WHITE)):
        game.editres.set(game.widgets["form"], "displayList", text)
        game.settle()
        assert game.look("form").rows[0][0] == expected


def test_a_menus_backing_store(desktop):
    game = desktop.start("xsweeper", "-xrm", "*backingStore: whenMapped")
    game.click("game")
    assert game.popup_window("game").get_attributes().backing_store == X.WhenMapped
