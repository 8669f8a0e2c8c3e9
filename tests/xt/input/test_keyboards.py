"""Other layouts, several at once, and dead keys. Keys go by their place on a US keyboard."""

import re
from pathlib import Path

import pytest

from tests.support import xmcheat, xsweeper
from tests.support.desktop import Desktop
from tests.support.server import Xvfb
from tests.support.xsweeper import flags
from xpygames.xt.input import keysyms
from xpygames.xt.input.deadkeys import compose

NEXT_GROUP = "Caps_Lock"
FIELD = "mineinputcount"
WITH_AND_WITHOUT_XKB = pytest.mark.parametrize("xkb_disable", [None, "1"], ids=["XKB", "core"])


@pytest.fixture
def desktop(tmp_path):
    with Xvfb(screen="800x700x24") as server, Desktop(server.name, tmp_path) as desktop:
        yield desktop


def load(desktop, layout, group=0):
    """The desktop goes on naming keys as the US layout does, since it never reads the new map."""
    desktop.press("Shift")  # XTEST's keyboard takes over with its first key
    done = desktop.run("setxkbmap", "-option", "grp:caps_toggle", "-layout", *layout.split())
    assert done.returncode == 0, done.stderr
    desktop.press(*[NEXT_GROUP] * group)


def sweeper(desktop, *options, **how):
    game = xsweeper.start(desktop, *options, board=xsweeper.KNOWN, **how)
    game.point("message")
    return game


@WITH_AND_WITHOUT_XKB
def test_keys_match_in_the_active_group(desktop, xkb_disable):
    load(desktop, "us,fr", group=1)
    game = sweeper(desktop, env={"XKB_DISABLE": xkb_disable})
    game.press("q", "f")  # the French a, which moves left
    assert flags(game) == {(2, 2)}
    game.press(NEXT_GROUP, "a", "f")
    assert flags(game) == {(2, 2), (2, 1)}
    desktop.press(NEXT_GROUP, "a")  # the French q
    assert game.wait() == (0, "")


@pytest.mark.parametrize(
    ("layout", "group", "quit_key", "xkb_disable"),
    [
        ("ru,us", 0, "q", None),
        ("ru,us", 1, "q", None),
        ("us,ru", 1, "q", None),
        ("ru,fr", 0, "a", None),
        ("ru", 0, "q", None),
        ("gr", 0, "q", None),
        ("il,ru,fr", 1, "a", None),
        ("ru,fr", 0, "a", "1"),
        ("us,ru", 1, "q", "1"),
        ("ru", 0, "q", "1"),
    ],
)
def test_letters_work_in_other_scripts(desktop, layout, group, quit_key, xkb_disable):
    load(desktop, layout, group)
    game = sweeper(desktop, env={"XKB_DISABLE": xkb_disable})
    for keys, count in [("f", 1), ("u", 0), ("Shift+u", 1), ("u", 0), ("Ctrl+r", 1)]:
        game.press(keys)
        assert len(flags(game)) == count, keys
    desktop.press(quit_key)
    assert game.wait() == (0, "")


def test_a_line_for_the_keys_own_letter_wins_and_case_and_none_still_count(desktop):
    load(desktop, "us,ru", group=1)
    table = r"<Key>q: Quit()\n <Key>Cyrillic_shorti: MarkMined()\n"
    table += r":<Key>V: Undo()\n None<Key>i: Redo()"
    game = sweeper(desktop, "-xrm", f"*form.translations: {table}")
    for keys, count in [("q", 1), ("v", 1), ("Shift+v", 0), ("i", 1)]:
        game.press(keys)
        assert len(flags(game)) == count, keys


def test_a_line_for_any_key_does_not_take_the_letters(desktop):
    load(desktop, "ru")
    game = desktop.start("xcubes")
    x, y = game.size()
    desktop.move(x // 2, y // 2)
    desktop.press("q")
    assert game.wait() == (0, "")


@pytest.mark.parametrize(("layout", "group"), [("ru", 0), ("us,de", 1)])
def test_xmcheat_types_the_secret_as_the_game_reads_it(desktop, layout, group):
    load(desktop, layout, group)
    game = xmcheat.start_game(desktop, board=xsweeper.KNOWN)
    assert xmcheat.run_bot(desktop, "-cheat")[0] == 0
    assert {game.sign(cell) for cell in xsweeper.KNOWN_SAFE}.isdisjoint("#")


def typed(game, keys):
    game.point(FIELD)
    game.press("Home", "Ctrl+k", *keys.split())
    return game.value(FIELD, "string")


def test_a_field_types_the_other_script_and_keeps_its_emacs_keys(desktop):
    load(desktop, "ru")
    assert typed(desktop.start("xmines"), "l f Ctrl+a z") == "яда"


DEAD_KEYS = {
    "j o s apostrophe e": "josé",
    "Shift+grave space": "~",
    "Shift+grave slash a": "~/a",
    "Shift+grave Shift+n": "Ñ",
    "Shift+grave Shift+grave a": "~a",
    "apostrophe space": "'",
    "Shift+apostrophe u u": "üu",
    "apostrophe Shift+6 a": "ấ",
    "apostrophe Alt_R+z": "ǽ",
    "a apostrophe": "a",
    "a apostrophe BackSpace e": "ae",
    "a apostrophe Left e": "ea",
    "a apostrophe Escape e": "ae",
    "apostrophe Button1 e": "e",
}


def test_dead_keys_compose(desktop):
    load(desktop, "us -variant intl")
    game = desktop.start("xmines")
    assert {keys: typed(game, keys) for keys in DEAD_KEYS} == DEAD_KEYS
    assert game.finish() == ""


def test_accents_agree_with_the_compose_table_of_libx11():
    table = Path("/usr/share/X11/locale/en_US.UTF-8/Compose").read_text()
    common = "grave|acute|circumflex|tilde|diaeresis|cedilla|caron|abovering|ogonek|doubleacute"
    # Not v, which that table takes for the ü of Pinyin.
    line = rf'^<(dead_(?:{common}))> <([a-uw-zA-UW-Z]|space|Greek_\w+|\1)>\s*: "\\?(.)"'
    expected = {(dead, key): text for dead, key, text in re.findall(line, table, re.MULTILINE)}
    assert len(expected) > 200
    name = keysyms.from_name
    assert {(dead, key): compose([name(dead)], name(key)) for dead, key in expected} == expected
