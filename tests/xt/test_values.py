"""Colours, fonts, text and keys, where python-xlib alone gets them wrong."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames.xt.converters import BOOLEAN, INT, ConversionError

BLANKS = st.text(" \t\r\ufeff", max_size=3)


@given(st.integers(), BLANKS, BLANKS)
def test_blanks_and_byte_order_marks_around_a_value_are_ignored(number, before, after):
    assert INT.convert(None, f"{before}{number}{after}") == number
    assert BOOLEAN.convert(None, f"{before}oN{after}") is True


@pytest.mark.parametrize("text", ["", "1 2", "1_0", "0x10", "1.5", "\u0663"])
def test_what_is_no_int(text):
    with pytest.raises(ConversionError, match="to type Int"):
        INT.convert(None, text)


def test_each_form_of_colour(desktop):
    colors = {
        "title": ("rgb:f/f/0", (255, 255, 0)),
        "info": ("RGB:80/FF/ffff", (128, 255, 255)),
        "restart": ("rgbi:1/0/1", (255, 0, 255)),
        "hint": ("#f80", (240, 128, 0)),
        "quit": ("#1234abcd5678", (0x12, 0xAB, 0x56)),
        "message": ("Light Blue \ufeff", (173, 216, 230)),
        "movecount": ("xtdefaultforeground", (0, 0, 0)),
    }
    desktop.xrdb("".join(f"*{name}.background: {text}\n" for name, (text, _) in colors.items()))
    game = desktop.start("xmines")
    assert [game.look(name).ground for name in colors] == [rgb for _, rgb in colors.values()]
    assert game.finish() == ""


def test_text_beyond_ascii(desktop):
    labels = ("-xrm", "*quit.label: café", "-xrm", "*hint.label: шаг")
    game = desktop.start("xmines", "-title", "Шаг é", *labels)
    unicode_font = "-misc-fixed-medium-r-semicondensed--13-*-*-*-c-60-iso10646-1"
    assert game.text("quit", desktop.glyphs("fixed", "café")) == "café"
    assert game.text("hint", desktop.glyphs(unicode_font, "шаг")) == "шаг"
    title = game.shell.get_full_property(desktop.atom("_NET_WM_NAME"), desktop.atom("UTF8_STRING"))
    assert title.value.decode() == "Шаг é"
    assert game.finish() == ""


@pytest.mark.parametrize("xkb_disable", ["0", "1"], ids=["XKB", "core"])
def test_keys_follow_the_locks_and_a_new_mapping(private_desktop, xkb_disable):
    desktop = private_desktop(screen="800x700x24")
    game = desktop.start("xmines", "-mines", "0", env={"XKB_DISABLE": xkb_disable})
    game.click("mineinputcount")
    game.press("Caps_Lock", "a", "1", "Caps_Lock", "b", "Shift+c")
    game.press("Num_Lock", "KP_Left", "Num_Lock", "KP_Left", "Shift+Left", "x")
    assert game.text("mineinputcount") == "0A1bxC4"
    code = desktop.display.keysym_to_keycode(ord("z"))
    desktop.display.change_keyboard_mapping(code, [(ord("w"), ord("W"))])
    desktop.key(code, True)
    desktop.key(code, False)
    game.settle()
    assert game.text("mineinputcount") == "0A1bxwC4"
