"""Keys, against XLookupString, XStringToKeysym and XConvertCase."""

import locale
import pkgutil
from importlib import import_module
from itertools import product

import pytest
from Xlib import X, keysymdef

from tests.oracle import libx11
from tests.support.desktop import Desktop
from tests.support.server import Xvfb
from xpygames.xt.connection import Connection
from xpygames.xt.input import keysyms
from xpygames.xt.input.keyboard import Keyboard
from xpygames.xt.input.keymap import CoreKeymap, XkbKeymap

NUM_LOCK, ALT_GR = X.Mod2Mask, X.Mod5Mask
GROUPS = [group << 13 for group in range(4)]
STATES = [
    sum(bits)
    for bits in product(
        *((0, bit) for bit in (X.ShiftMask, X.LockMask, X.ControlMask, NUM_LOCK, ALT_GR)), GROUPS
    )
]
OLD_KEYSYMS = [*range(0x20, 0x1400), *range(0x20A0, 0x20AD), *range(0xFD00, 0x10000)]
# For the capitals of three Latin-1 letters, libX11 gives Unicode numbers that are no keysyms.
MENDED_CAPITALS = {0x39C: 0xB5, 0x1E9E: 0xDF, 0x178: 0x13BE}
KANA, VT100, HANGUL = 0x4, 0x9, 0xE


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With a UTF-8 locale, in which libX11 can give any character."""
    before = locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    with Xvfb(screen="64x64x24") as xvfb, Desktop(xvfb.name, tmp_path_factory.mktemp("home")) as d:
        yield d
    locale.setlocale(locale.LC_CTYPE, before)


def change(desktop, *command):
    done = desktop.run(*command)
    assert done.returncode == 0, done.stderr


def printable(data):
    text = data.decode(errors="ignore")
    return text if text.isprintable() else ""


@pytest.mark.parametrize("kind", [XkbKeymap, CoreKeymap])
@pytest.mark.parametrize(
    "layout",
    ["us", "de", "fr", "ru", "gr", "us,ru", "de -option caps:shiftlock", "us -option caps:none"],
)
def test_every_key_in_every_state(server, monkeypatch, layout, kind):
    change(server, "setxkbmap", "-option", "", "-layout", *layout.split())
    monkeypatch.delenv("XKB_DISABLE", raising=False)
    if kind is CoreKeymap:
        monkeypatch.setenv("XKB_DISABLE", "1")
    connection = Connection(server.name)
    keyboard = Keyboard(connection)
    keyboard.start()
    keymap = keyboard.keymap
    connection.close()
    assert type(keymap) is kind
    wrong, seen = {}, set()
    with libx11.Display(server.name) as theirs:
        for keycode, state in product(range(8, 256), STATES):
            keysym, text = theirs.lookup_key(keycode, state)
            if keysym in MENDED_CAPITALS:
                keysym = MENDED_CAPITALS[keysym]
                text = theirs.keysym_text(keysym)
            seen.add(keysym)
            ours = keymap.lookup(keycode, state)
            # Without XKB libX11 types Latin-1 only, and with Control it types control codes.
            has_text = kind is XkbKeymap and not state & X.ControlMask
            if ours != keysym or (has_text and keysyms.character(ours) != printable(text)):
                wrong.setdefault(keycode, f"state {state:#x}: {ours:#x}, not {keysym:#x} {text}")
    assert not wrong, str(wrong)
    assert len(seen) > 200


def test_the_character_of_every_keysym(server, monkeypatch):
    monkeypatch.delenv("XKB_DISABLE", raising=False)
    with libx11.Display(server.name) as theirs:
        texts = {keysym: printable(theirs.keysym_text(keysym)) for keysym in OLD_KEYSYMS}
    for keysym in filter(libx11.keysym_name, OLD_KEYSYMS):
        expected = "" if keysym >> 8 in (KANA, VT100, HANGUL) else texts[keysym]
        assert keysyms.character(keysym) == expected, hex(keysym)
    assert texts[0x7E1] == "\N{GREEK SMALL LETTER ALPHA}"


def test_the_case_of_every_keysym():
    for keysym in filter(libx11.keysym_name, OLD_KEYSYMS):
        lower, upper = libx11.convert_case(keysym)
        expected = lower, MENDED_CAPITALS.get(upper, upper)
        assert (keysyms.lower(keysym), keysyms.upper(keysym)) == expected, hex(keysym)


def test_names():
    names = [
        attribute[3:].replace("XF86_", "XF86")
        for group in pkgutil.iter_modules(keysymdef.__path__)
        for attribute in vars(import_module(f"Xlib.keysymdef.{group.name}"))
        if attribute.startswith("XK_")
    ]
    names = [name for name in names if libx11.string_to_keysym(name)]
    assert len(names) > 1400
    names += filter(None, map(libx11.keysym_name, OLD_KEYSYMS))
    names += [f"U{code:04X}" for code in [*range(0x200), 0xD800, 0x10FFFF, 0x110000]]
    names += ["", "U", "u0041", "U+41", "U20ac", "Ux", "0x41", "0xg", "0x", "XF86_Back", "return"]
    wrong = [name for name in names if keysyms.from_name(name) != libx11.string_to_keysym(name)]
    assert not wrong, " ".join(wrong)


@pytest.mark.parametrize(("name", "code"), [("Armenian_ayb", "U0561"), ("Wcircumflex", "U0174")])
def test_unicode_keysyms_are_known_by_name_and_by_number(name, code):
    assert keysyms.from_name(name) == libx11.string_to_keysym(name)
    assert keysyms.from_name(code) == libx11.string_to_keysym(name)


@pytest.mark.parametrize("xkb_disable", [None, "1"], ids=["XKB", "core"])
def test_a_running_game_follows_setxkbmap_and_xmodmap(private_desktop, xkb_disable):
    desktop = private_desktop(screen="800x700x24")
    game = desktop.start("xmines", "-mines", 0, env={"XKB_DISABLE": xkb_disable})
    game.click("mineinputcount")
    y_on_us_keyboards = 29
    for command, expected in [
        (("setxkbmap", "us"), "0y"),
        (("setxkbmap", "de"), "0yz"),
        (("setxkbmap", "ru"), "0yz\N{CYRILLIC SMALL LETTER EN}"),
        (("setxkbmap", "gr"), "0yz\N{CYRILLIC SMALL LETTER EN}\N{GREEK SMALL LETTER UPSILON}"),
        (("xmodmap", "-e", f"keycode {y_on_us_keyboards} = 7"), None),
    ]:
        before = game.value("mineinputcount", "string")
        change(desktop, *command)
        desktop.key(y_on_us_keyboards, True)
        desktop.key(y_on_us_keyboards, False)
        game.settle()
        assert game.value("mineinputcount", "string") == (expected or before + "7")
    assert game.finish() == ""
