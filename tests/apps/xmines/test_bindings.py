"""The keyboard, rebinding, DrawCell and the info window."""

import re

import pytest
from Xlib import X

from tests.support.running import is_viewable
from tests.support.xmines import KNOWN, KNOWN_OPENING, start
from xpygames import __version__

EMPTY = ("-rows", 5, "-columns", 5, "-mines", 0)
KEYS = {
    (-1, 0): ("k", "Up", "KP_Up"),
    (1, 0): ("j", "Down", "KP_Down"),
    (0, -1): ("h", "Left", "KP_Left"),
    (0, 1): ("l", "Right", "KP_Right"),
    (-1, -1): ("y", "KP_Home"),
    (-1, 1): ("u", "KP_Prior"),
    (1, -1): ("b", "KP_End"),
    (1, 1): ("n", "KP_Next"),
}
SWAP = r"XMines*cell.Core.translations: #override <Btn3Down>: MarkMined()\n<Btn2Down>: MarkSafe()"
ADD_KEY = "XMines*cell*translations: #override <Key>m: MarkMined()"


@pytest.mark.parametrize("lock", [None, "Num_Lock", "Caps_Lock"])
def test_each_key_marks_and_steps_in_its_direction(desktop, lock):
    game = start(desktop, *EMPTY)
    game.point((4, 0))
    locks = [lock] if lock else []
    game.press(*locks)
    try:
        for (down, right), keys in KEYS.items():
            cell = (2 + down, 2 + right)
            for key in keys:
                # Reach the middle by a way that leaves this cell unvisited.
                game.press("r", *("lnj" if cell == (1, 1) else "nn"))
                for chord, face in [(f"Shift+{key}", "flag"), (f"Ctrl+{key}", "ok")]:
                    game.press(chord)
                    assert game.face(cell) == face, chord
                game.press(key)
                assert (game.face(cell), game.face((2, 2))) == ("man+small0", "digit0"), key
    finally:
        desktop.press(*locks)


def test_keys_work_wherever_the_pointer_is_but_in_the_text_field(desktop):
    game = start(desktop, *KNOWN, "-mines", 0)
    names = ["title", "info", "countlabel", "restart", "hint", "quit", "movecount", "message"]
    spots = [game.box(name)[:2] for name in [*names, "form", (0, 0), (3, 3)]]
    spots.append((spots[-1][0] - 1, spots[-1][1] - 1))  # a cell's border
    for x, y in spots:
        desktop.move(x, y)
        game.press("l", "t", "Shift+j")
        assert (game.face((0, 1)), game.counters) == ("man+small0", (1, 1, 1, 1))
        game.press("r")
        assert game.counters == (0, 0, 0, 0)
    game.click("mineinputcount")
    game.press("Ctrl+e", "l", "t", "q", "Down", "Right", "Shift+Down", "Ctrl+Down", "KP_Next")
    assert game.value("mineinputcount", "string") == "0ltq"
    assert (game.faces(), game.counters) == (KNOWN_OPENING, (0, 0, 0, 0))


def test_a_whole_game_from_the_keyboard(desktop):
    game = start(desktop, *KNOWN)
    game.point("title")
    game.press("Up")
    assert (game.status, game.counters) == ("The field ends there", (0, 0, 0, 0))
    game.type("?")
    assert game.counters == (0, 1, 1, 0)
    game.press("n", "n", "n", "n", "l")
    assert (game.face((4, 5)), game.counters) == ("winner+home", (5, 1, 0, 0))
    game.press("F2")
    assert game.faces() == KNOWN_OPENING
    for opener, closer in [("i", "Escape"), ("F1", "q")]:
        game.point("title")
        game.press(opener)
        info = game.other_shell()
        info.point("text")
        game.press(closer)
        assert not is_viewable(info.shell)
    game.point("title")
    desktop.press("q")
    assert game.wait() == (0, "")


def test_closing_the_window_quits(desktop):
    game = start(desktop, *KNOWN)
    game.send_protocol("WM_DELETE_WINDOW")
    assert game.wait() == (0, "")


@pytest.mark.parametrize(
    ("line", "faces"),
    [(SWAP, ["ok", "flag", "", "flag"]), (ADD_KEY, ["flag", "ok", "flag", "flag"])],
)
def test_an_override_changes_only_what_it_names(desktop, line, faces):
    game = start(desktop, *KNOWN, resources=[line])
    for column, chord in enumerate(["Button2", "Button3", "m", "Shift+Button1"]):
        game.click((3, column), chord)
    assert [game.face((3, column)) for column in range(4)] == faces
    game.click((1, 1))
    game.press("l")
    assert (game.face((1, 1)), game.face((1, 2))) == ("digit1", "man+small0")
    assert game.finish() == ""


def test_the_text_field_and_the_keys_take_the_users_translations(desktop):
    lines = [
        "*mineinputcount.translations: #override <Key>F5: Restart()",
        "*form.translations: #override <Key>l: Step(down)",
    ]
    game = start(desktop, *KNOWN, resources=lines)
    for text, key, used in [("99", "F5", "25"), ("00", "Return", "0")]:
        game.type_count(text)
        game.press(key)
        assert game.text("mineinputcount") == used
    game.click("title", "l")
    game.press("Right")
    assert (game.face((1, 0)), game.face((1, 1))) == ("digit0", "man+small0")


def test_draw_cell_repaints_one_cell(desktop):
    keys = r"<Key>a: DrawCell(4,5)\n<Key>d: DrawCell()\n<Key>e: DrawCell(5,0)\n<Key>f: DrawCell(1)"
    lines = [f"*{name}.translations: #override {keys}" for name in ("form", "cell.Core")]
    game = start(desktop, *KNOWN, resources=lines)
    game.click((1, 1))
    clean = {cell: game.look(cell) for cell in [(0, 0), (1, 1), (2, 3), (4, 5)]}
    pen = desktop.root.create_gc(foreground=0xFF00FF)

    def repainted_by(place, key):
        for cell in clean:
            game.window(cell).fill_rectangle(pen, 0, 0, 24, 24)
        game.click(place, key)
        return [cell for cell in clean if game.look(cell) == clean[cell]]

    assert repainted_by((2, 3), "a") == [(4, 5)]
    assert repainted_by((2, 3), "d") == [(2, 3)]
    assert repainted_by("title", "d") == [(1, 1)]
    assert repainted_by((2, 3), "e") == repainted_by((2, 3), "f") == []
    errors = game.finish()
    assert "there is no such cell" in errors
    assert "the parameters are a row and a column" in errors
    assert "Traceback" not in errors


def test_an_expose_runs_the_users_draw_cell(desktop):
    game = start(
        desktop, *KNOWN, resources=["*R2C2.translations: #override <Expose>: DrawCell(4,5)"]
    )
    game.window((4, 5)).fill_rectangle(desktop.root.create_gc(foreground=0xFF00FF), 0, 0, 24, 24)
    assert game.face((4, 5)) == ""
    game.window((2, 2)).clear_area(exposures=True)
    game.settle()
    assert game.face((4, 5)) == "goal"


def test_everything_comes_back_after_an_expose(desktop):
    game = start(desktop, *KNOWN)
    game.click((1, 1))
    game.click((2, 0), "Button2")
    before = game.look()
    cover = desktop.root.create_window(
        *game.box("form"), 0, X.CopyFromParent, background_pixel=0xFF00FF, override_redirect=True
    )
    cover.map()
    assert desktop.look(desktop.root, game.box("form")).colors == [(255, 0, 255)]
    cover.destroy()
    game.settle()
    assert game.look() == before


def test_the_info_window_shows_the_bindings_in_force(desktop):
    lines = [SWAP, "*form.translations: #override <Key>t: Quit()"]
    game = start(desktop, *KNOWN, resources=lines)
    game.click("info")
    info = game.other_shell()
    assert [(widget.path, widget.class_name) for widget in info.editres.tree()][1:5] == [
        ("xmines_info.info", "Form"),
        ("xmines_info.info.version", "Label"),
        ("xmines_info.info.text", "Command"),
        ("xmines_info.info.legend", "Form"),
    ]
    assert info.value("goallegend", "label") == "the house"
    assert info.text("version") == f"XMines {__version__}"
    text = info.value("text", "label")
    rows = [re.split(r"  +", line) for line in text.splitlines()]
    assert text.startswith("Walk the man")
    assert ["mark it as mined", "right click, f, Shift-left click"] in rows
    assert ["mark it as ok", "middle click, s"] in rows
    assert ["hint", "?"] in rows
    assert ["quit", "t, q"] in rows
    assert ["up-left", "y, Num 7", "Shift-Y, Shift-Num 7", "Ctrl-Y, Ctrl-Num 7"] in rows
    assert len(info.look("text").ink()) > len(text)
    info.point("text")
    game.press("Button1")
    assert not is_viewable(info.shell)

    game.click("info")
    assert is_viewable(info.shell)
    info.send_protocol("WM_DELETE_WINDOW")
    game.settle()
    assert not is_viewable(info.shell)
    assert game.finish() == ""
