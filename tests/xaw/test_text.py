"""The Text widget, as the Mine count field of xmines."""

import subprocess

import pytest

from tests.support.picture import BLACK, WHITE
from tests.support.running import Running

NAME = "mineinputcount"
MARGIN, GLYPH_WIDTH = 2, 6


class Field(Running):
    def fill(self, text):
        self.point(NAME)
        self.press("Ctrl+a", "Ctrl+k")
        self.type(text)

    @property
    def shown(self):
        return self.text(NAME)

    def point_before(self, position):
        x, y, _, height = self.box(NAME)
        self.desktop.move(x + MARGIN + GLYPH_WIDTH * position, y + height // 2)

    def drag(self, start, end):
        self.point_before(start)
        self.desktop.button(1, True)
        self.point_before(end)
        self.desktop.button(1, False)
        self.settle()

    @property
    def highlighted(self):
        """The positions that are drawn in reverse."""
        top = self.look(NAME).rows[MARGIN]
        return [n for n, pixel in enumerate(top[MARGIN::GLYPH_WIDTH]) if pixel == BLACK]

    def selection(self, name="primary"):
        return self.desktop.run("xclip", "-o", "-selection", name).stdout

    def offer(self, text, name="primary"):
        """Have another program own a selection."""
        source = self.desktop.home / name
        source.write_text(text)
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.desktop.spawn("xclip", "-quiet", "-selection", name, source, **silent)
        self.desktop.wait_for(lambda: self.selection(name) == text)

    def wait_until_it_shows(self, text):
        self.desktop.wait_for(lambda: self.shown == text, f"the field to show {text}")


@pytest.fixture
def field(desktop):
    field = desktop.start("xmines", kind=Field)
    yield field
    assert field.finish() == ""


def test_typing_edits_the_count_and_does_not_play(field):
    field.point(NAME)
    field.type("5 rT?")
    assert (field.shown, field.text("hintcount")) == ("405 rT?", "0")
    field.fill("007")
    field.press("Return")
    assert field.shown == "7"


EDITS = {
    "Ctrl+a x": "xab cd-ef",
    "Home Ctrl+f Right x": "abx cd-ef",
    "Ctrl+b Left x": "ab cd-xef",
    "Home Left Ctrl+e Right x": "ab cd-efx",
    "Home End BackSpace Ctrl+h": "ab cd-",
    "Home BackSpace Ctrl+d Delete Delete": "cd-ef",
    "Alt+b x": "ab xcd-ef",
    "Ctrl+Left x": "ab cd-xef",
    "Home Alt+f x": "abx cd-ef",
    "Home Ctrl+Right Alt+d": "ab-ef",
    "Alt+BackSpace": "ab cd-",
    "Left Ctrl+t": "ab cd-fe",
    "Home Alt+u Alt+c": "AB Cd-ef",
    "Ctrl+u x z": "ab cd-efxxxxz",
    "Ctrl+u Ctrl+g x": "ab cd-efx",
    "Ctrl+u Ctrl+b x": "ab cxd-ef",
    "Ctrl+u Ctrl+a x": "xab cd-ef",
    "Ctrl+z Tab F1": "ab cd-ef",
}


def test_emacs_keys(field):
    results = {}
    for keys in EDITS:
        field.fill("ab cd-ef")
        field.press(*keys.split())
        results[keys] = field.shown
    assert results == EDITS


def test_kill_and_yank(field):
    field.fill("one two")
    field.press("Ctrl+Left", "Ctrl+k")
    assert field.shown == "one"
    field.press("Ctrl+a", "Ctrl+y")
    field.wait_until_it_shows("twoone")
    field.drag(1, 4)
    field.press("Ctrl+w")
    assert field.shown == "tne"
    field.press("Ctrl+e", "Ctrl+y")
    field.wait_until_it_shows("tne woo")


def test_keys_typed_right_after_a_yank_come_after_it(field):
    field.fill("abc")
    field.press("Ctrl+a", "Ctrl+k")
    display = field.desktop.display
    display.grab_server()  # so that the keys are all there before the program can ask anything
    field.desktop.press("Ctrl+y", "x")
    display.ungrab_server()
    field.wait_until_it_shows("abcx")


def test_undo_goes_back_edit_by_edit(field):
    field.point(NAME)
    field.press("1", "Ctrl+a", "Ctrl+k")
    for before in ("401", "40", "40"):
        field.press("Ctrl+Shift+minus")
        assert field.shown == before


def test_dragging_selects_either_way_and_button_3_extends(field):
    field.fill("one two six")
    field.drag(1, 5)
    assert (field.highlighted, field.selection()) == ([1, 2, 3, 4], "ne t")
    field.drag(10, 8)
    assert (field.highlighted, field.selection()) == ([8, 9], "si")
    field.point_before(4)
    field.press("Button3")
    assert field.selection() == "two si"
    field.press("Delete")
    assert (field.shown, field.highlighted) == ("one x", [])


def test_clicks_place_the_caret_then_select_a_word_then_the_line(field):
    field.fill("one two six")
    field.point_before(1)
    field.press("Button1", "x")
    assert field.shown == "oxne two six"
    field.point_before(6)
    field.press("Button1", "Button1")
    assert (field.highlighted, field.selection()) == ([5, 6, 7], "two")
    field.point_before(10)
    field.press("Button1", "Button1", "Button1")
    assert field.selection() == "oxne two six"


def test_pasting_from_other_programs(field):
    field.drag(0, 2)
    field.offer("1\t2\n")
    field.settle()
    assert field.highlighted == [], "the selection is someone else's now"
    field.press("Button2")
    field.wait_until_it_shows("401 2")
    field.offer("c", "clipboard")
    field.press("Ctrl+v")
    field.wait_until_it_shows("401 2c")
    field.press("Shift+Insert")
    field.wait_until_it_shows("401 2cc")


def test_long_text_scrolls_to_keep_the_caret_in_view(field):
    size = field.size(NAME)
    field.fill("abc" + " " * 40 + "uvw")
    assert (field.shown, field.size(NAME)) == ("uvw", size)
    field.press("Home")
    assert field.shown == "abc"
    field.press("End", *["BackSpace"] * 42)
    assert field.shown == "abc"


def test_a_selection_wider_than_x_coordinates_stays_visible(desktop):
    lines = [f"*{NAME}.font: 10x20", f"*{NAME}.translations: #override <Key>F5: select-all()"]
    field = desktop.start("xmines", "-xrm", lines[0], "-xrm", lines[1], kind=Field)
    field.offer("1" * 4000)
    field.click(NAME, "Button2")
    desktop.wait_for(lambda: len(field.value(NAME, "string")) == 4002)
    field.press("F5")
    assert field.look(NAME).colors == [BLACK, WHITE]


def test_the_users_translations_add_to_the_usual_ones(desktop):
    table = (
        r'#override <Key>F5: beginning-of-line() kill-to-end-of-line() insert-string("9", 0x39)\n'
        r"<Key>x: no-op(RingBell)\n Ctrl<Key>a: end-of-line()"
    )
    field = desktop.start("xmines", "-xrm", f"*Text.translations: {table}", kind=Field)
    field.point(NAME)
    field.press("F5", "x", "Home", "0", "Ctrl+a", "1")
    assert field.shown == "0991"
    field.press("BackSpace", "Return")
    assert (field.shown, field.finish()) == ("99", "")


def test_a_read_only_field_takes_no_edits(desktop):
    field = desktop.start("xmines", "-xrm", "XMines*editType: read", kind=Field)
    field.fill("7")
    assert field.shown == "40"
