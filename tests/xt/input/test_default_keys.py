"""The default bindings: modifiers, the keypad, the WASD set, and the user's own lines."""

import re
from pathlib import Path

import pytest

from tests.support import ROOT, xcubes, xmines, xsweeper
from xpygames.xt.input import keysyms
from xpygames.xt.input.layering import layer
from xpygames.xt.input.translationparser import parse_translations

EMPTY = ("-rows", 5, "-columns", 5, "-mines", 0)


def test_no_default_for_a_character_leaves_ctrl_alt_or_super_open():
    files = [path for path in (ROOT / "app-defaults").rglob("*") if path.is_file()]
    text = "\n".join(path.read_text() for path in files)
    lines = re.findall(r"^ +:?([\w~ ]*)<Key>(\S|space): *(\S*)", text, re.MULTILINE)
    assert len(lines) > 100
    for modifiers, key, call in lines:
        assert "~Alt ~Super" in modifiers, (key, call)
        # With a direction, Shift goes before Ctrl, as it does on the arrow keys.
        assert "Ctrl" in modifiers or re.match(r"MarkMined\(\w", call), (key, call)


@pytest.mark.parametrize("lock", ["Caps_Lock", "Num_Lock"])
def test_a_letter_needs_no_lock_off_but_ctrl_alt_and_super_up(desktop, lock):
    game = xsweeper.start(desktop, board=xsweeper.KNOWN)
    game.point("message")
    game.press(lock)
    try:
        for held in ("Ctrl", "Alt_L", "Super_L"):
            game.press(*(f"{held}+{key}" for key in "fnq"))
            assert not xsweeper.flags(game), held
        game.press("f")
        assert len(xsweeper.flags(game)) == 1
    finally:
        desktop.press(lock)


def test_altgr_is_not_alt(private_desktop):
    desktop = private_desktop(screen="800x700x24")
    desktop.press("Shift")  # XTEST's keyboard takes over with its first key
    assert desktop.run("setxkbmap", "-layout", "de").returncode == 0
    line = "*form.translations: #override :~Ctrl ~Alt ~Super<Key>[: MarkMined()"
    game = xsweeper.start(desktop, "-xrm", line, board=xsweeper.KNOWN)
    game.point("message")
    game.press("Alt_R+8")
    assert len(xsweeper.flags(game)) == 1


def test_wasd_steps_and_marks_and_the_help_has_the_displaced_keys(desktop):
    game = xmines.start(desktop, *EMPTY, "-xrm", "XMines*keys: wasd")
    game.point((4, 0))
    for key, cell in {"w": (1, 2), "a": (2, 1), "s": (3, 2), "d": (2, 3)}.items():
        game.press("r", "n", "n")
        for chord, face in [(f"Shift+{key}", "flag"), (f"Ctrl+{key}", "ok"), (key, "man+small0")]:
            game.press(chord)
            assert game.face(cell) == face, chord
    game.press("i")
    text = game.other_shell().value("text", "label")
    rows = [re.split(r"\s\s+|\t", line) for line in text.splitlines()]
    assert ["reason", "e"] in rows
    assert ["mark it as ok", "right click, x"] in rows
    assert ["today's field, share it", "Shift-T, Shift-C"] in rows


def test_wasd_moves_bricks_as_the_arrows_do(desktop):
    game = xcubes.start(desktop, (3, 3, 1), "-xrm", "Cubes*keys: wasd")
    game.press("r")
    for letter, arrow in zip("wasdwasd", ["Up", "Left", "Down", "Right"] * 2, strict=True):
        before = game.moves
        game.press(arrow)
        after = game.moves
        if after != before:
            game.press("u")
        game.press(letter)
        assert game.moves == after, letter
    assert game.moves > 0


@pytest.mark.parametrize("line", ["*form.translations: #augment", "XMines.translations: #override"])
def test_a_users_key_beats_an_added_default_only(desktop, line):
    game = xmines.start(desktop, *EMPTY, "-xrm", rf"{line} <Key>p: Step(down)\n<Key>l: Quit()")
    game.point((4, 0))
    game.press("p", "l")
    assert game.face((1, 1)) == "man+small0"


def test_swapping_the_buttons_keeps_the_menu(desktop):
    swap = r"*cell.Core.translations: #override <Btn3Down>: MarkMined()\n<Btn2Down>: MarkSafe()"
    game = xmines.start(desktop, *EMPTY, "-xrm", swap)
    game.click((3, 3), "Button3")
    assert game.face((3, 3)) == "flag"
    game.click((2, 2), "Ctrl+Button3")
    game.pick("beginner")
    game.forget_widgets()
    assert "R7C7" in game.widgets


@pytest.mark.parametrize(
    ("own", "order"),
    [
        ("#override <Btn3Down>: Own()", "Menu Own Daily Old"),
        ("#override Ctrl<Btn3Down>: Own()", "Own Menu Daily Old"),
        ("#augment :<Key>D: Own()", "Menu Own Daily Old"),
        ("#augment <Key>d: Own()", "Menu Daily Old Own"),
        ("<Key>d: Own()", "Own"),
    ],
)
def test_the_order_of_added_lines(own, order):
    texts = ("<Key>d: Old()", "Ctrl<Btn3Down>: Menu()\nShift<Key>d: Daily()", own)
    table = layer(*map(parse_translations, texts), ())
    assert [call.action for call in table.calls] == order.split()


def test_the_keypad_moves_on_the_analysis_board_with_num_lock_off(desktop):
    game = xsweeper.start(desktop, board=xsweeper.KNOWN)
    game.point("message")
    game.press("Shift+a", "Left", "Right")
    before = game.look("cell")
    game.press("KP_Left")
    assert game.look("cell") != before
    game.press("KP_Right")
    assert game.look("cell") == before


def test_every_keysym_of_the_header_has_its_name():
    header = Path("/usr/include/X11/keysymdef.h")
    if not header.exists():
        pytest.skip("the X protocol headers are not installed")
    defined = re.findall(r"^#define XK_(\w+)\s+(0x\w+)", header.read_text(), re.MULTILINE)
    assert len(defined) > 2000
    assert [name for name, code in defined if keysyms.from_name(name) != int(code, 16)] == []


def test_wasd_gives_the_solver_of_xcubes_another_key(desktop):
    game = xcubes.start(desktop, (3, 3, 1), "-xrm", "*keys: wasd")
    game.press("F1")
    text = game.other_shell().value("text", "label")
    assert re.search(r"hint, solve\s+h; v\n", text)
    assert re.search(r"write, get\s+f; g\n", text)
