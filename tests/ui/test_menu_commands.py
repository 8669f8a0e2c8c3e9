"""A menu's entries show their keys as bound now, tick what is on, and grey what cannot be done."""

import pytest

from tests.support import xsupermine
from tests.support.xsweeper import KNOWN, start
from xpygames.xt.input.bindings import describe_bindings, plainest_key
from xpygames.xt.input.translationparser import parse_translations
from xpygames.xt.input.translations import Call

MARGIN, LETTER = 16, 6


def look_at(game, button, *entries):
    game.click(button)
    desktop = game.desktop
    pictures = {name: desktop.look(desktop.root, game.entry_box(button, name)) for name in entries}
    game.press("Escape")
    return pictures


def ticked(game, button, *entries):
    pictures = look_at(game, button, *entries).items()
    return [name for name, each in pictures if each.crop(0, 0, MARGIN, each.height).ink()]


def grey(game, button, *entries):
    pictures = look_at(game, button, *entries).items()
    return [name for name, each in pictures if (0, 0, 0) not in each.colors]


def shows_key(game, entry, text):
    """Whether the entry ends in this text, drawn like the label of `quit`, and after a gap."""
    game.editres.set(game.widgets[f"{game.widgets['game'].path}.menu.quit"], "label", f"  {text}")
    shown, model = look_at(game, "game", entry, "quit").values()
    width = LETTER * (len(text) + 2)
    end = shown.crop(shown.width - MARGIN - width, 0, width, shown.height)
    return end == model.crop(MARGIN, 0, width, model.height)


def test_entries_show_the_keys_in_force(desktop):
    game = start(desktop, "-xrm", "*form.translations: #override <Key>u: Hint()")
    assert shows_key(game, "resume", "Shift-R")
    assert shows_key(game, "pick", "Shift-F6")
    game.editres.set(game.widgets["form"], "translations", "#override <Key>F7: Resume()")
    assert shows_key(game, "resume", "F7")
    assert not shows_key(game, "resume", "Shift-R")
    game.click((0, 0), "Button3")
    assert shows_key(game, "undo", "Ctrl-Z")  # u is taken


def test_ticks_follow_the_settings(desktop):
    game = start(desktop, board=KNOWN)
    settings = ("beginner", "club", "custom", "noguess", "pause")
    game.click((0, 0))
    game.choose("game", "pause")
    assert ticked(game, "game", *settings) == ["custom", "pause"]
    game.press("Shift+v", "Shift+p")
    assert ticked(game, "game", *settings) == ["club", "noguess"]
    assert ticked(game, "help", "odds") == []
    game.choose("help", "odds")
    assert ticked(game, "help", "odds") == ["odds"]


def test_what_cannot_be_done_is_grey(desktop):
    game = start(desktop, board=KNOWN)
    moves = ("undo", "redo", "pause", "quit")
    assert grey(game, "game", *moves) == ["undo", "redo", "pause"]
    game.click((0, 0))
    assert grey(game, "game", *moves) == ["redo"]
    assert grey(game, "records", "statistics") == ["statistics"]
    game.click((4, 1))
    assert grey(game, "records", "statistics") == []
    assert grey(game, "help", "hint", "keys") == ["hint"]
    game.choose("game", "undo")
    assert grey(game, "game", *moves) == []
    game.press("v")
    assert grey(game, "boards", "open", "save", "again") == ["save", "again"]
    assert game.finish() == ""


def test_the_solution_needs_a_round(desktop):
    assert grey(xsupermine.start(desktop), "details", "solution", "rounds") == ["solution"]


def test_a_users_copy_of_an_entry_follows_it(desktop):
    lines = ("*help.menu.entries: undo redo", "*redo.sensitive: false")
    game = start(desktop, *(word for line in lines for word in ("-xrm", line)), board=KNOWN)
    assert grey(game, "help", "undo") == ["undo"]
    game.click((0, 0))
    assert grey(game, "help", "undo") == []
    game.choose("help", "undo")
    assert game.sign((0, 0)) == "#"
    assert grey(game, "game", "redo") == ["redo"]


@pytest.mark.parametrize(
    ("inputs", "plainest", "everything"),
    [
        ("Shift<Key>KP_8; Shift<Key>k", "Shift-K", "Shift-Num 8, Shift-K"),
        ("Ctrl Shift<Key>z; <Btn2Down>", "Ctrl-Shift-Z", "middle click, Ctrl-Shift-Z"),
        (":<Key>R; <Key>Prior", "Shift-R", "Shift-R, Page Up"),
        ("<Key>space; <Key>bracketleft", "[", "Space, ["),
        ("Shift<Btn1Down>", "", "Shift-left click"),
    ],
)
def test_keys_are_named_as_people_do(inputs, plainest, everything):
    tables = [parse_translations("\n".join(f"{each}: Go(Up)" for each in inputs.split("; ")))]
    assert plainest_key(tables, Call("Go", ("up",))) == plainest
    assert describe_bindings(tables, Call("Go", ("up",))) == everything
