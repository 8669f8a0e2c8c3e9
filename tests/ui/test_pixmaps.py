"""Pixmaps on cells, shells and menus, and what declines them."""

import pytest

from tests.support.picture import BLACK, WHITE, centred, contrast
from tests.support.xmines import KNOWN, KNOWN_OPENING, SEEDED_OPENING, start

RED, BLUE = (255, 0, 0), (0, 0, 255)
CHEQUER = "gray?foreground=red&background=blue"


def test_a_wildcard_leaves_the_cells_and_the_status_readable(desktop):
    game = start(desktop, *KNOWN, resources=["*backgroundPixmap: gray"])
    assert set(game.look("movelabel").crop(0, 0, 2, 1).colors) == {BLACK, WHITE}
    assert (game.faces(), game.status) == (KNOWN_OPENING, SEEDED_OPENING)
    assert game.finish() == ""


def test_a_cell_keeps_its_own_pixmap_and_its_picture_has_a_rim(desktop):
    game = start(desktop, *KNOWN, resources=[f"*R0C1.backgroundPixmap: {CHEQUER}"])
    assert set(game.look("R0C1").inset(2).colors) == {RED, BLUE}
    assert RED not in game.look("R0C2").colors
    game.walk("R0C1", "R0C2")
    rows, ink = game.look("R0C1").rows, centred(["digit0"], 16, 24)
    assert {RED, BLUE} <= set(rows[2])
    rim = {(x + dx, y + dy) for x, y in ink for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - ink
    (paper,), (pen,) = ({rows[y][x] for x, y in part} for part in (rim, ink))
    assert contrast(paper, pen) >= 4.5


def test_all_cells_take_a_line_that_names_them(desktop):
    lines = [f"*cell.Core.Pixmap: {CHEQUER}"]
    game = start(desktop, *KNOWN, resources=lines)
    assert set(game.look("R3C3").inset(2).colors) == {RED, BLUE}
    assert game.face("R0C0") == "man+small0"
    assert set(desktop.look(game.window("R3C3"), (0, -1, 24, 1)).colors) == {RED, BLUE}


@pytest.mark.parametrize("depth", [8, 16, 30])
def test_a_shell_and_a_menu_on_other_screens(private_desktop, depth):
    desktop = private_desktop(screen=f"1600x1400x{depth}")
    lines = [f"xmines.backgroundPixmap: {CHEQUER}", "*form.backgroundPixmap: ParentRelative"]
    game = start(desktop, *KNOWN, resources=[*lines, f"*SimpleMenu.backgroundPixmap: {CHEQUER}"])
    assert set(game.look().crop(0, 0, 9, 3).colors) == {RED, BLUE}
    game.click("title")
    menu = next(desktop.window(w.window) for w in game.editres.tree() if w.path == "xmines.menu")
    assert set(desktop.look(menu, (0, 0, 9, 2)).colors) == {RED, BLUE}
    game.press("Escape")
    assert game.finish() == ""


def test_a_dark_pixmap_turns_an_unset_foreground_white(desktop):
    lines = ["*form.backgroundPixmap: gray?background=black", "*Label.Pixmap: ParentRelative"]
    game = start(desktop, *KNOWN, resources=lines)
    assert (game.look("message").colors, game.status) == ([BLACK, WHITE], SEEDED_OPENING)


def test_editres_sets_and_clears_a_pixmap(desktop):
    game = start(desktop, *KNOWN, resources=["*movelabel.backgroundPixmap: ParentRelative"])
    before = game.look()
    for value in (CHEQUER, "None"):
        assert game.editres.set(game.widgets["form"], "backgroundPixmap", value) is None
        game.settle()
        assert game.value("form", "backgroundPixmap") == value
        assert (RED in game.look("movelabel").colors) == (value == CHEQUER)
    assert game.look() == before


def test_a_bad_name_gets_its_cause(desktop):
    (desktop.home / "short.xpm").write_text('"2 2 1 1", "a c red", "aa"')
    causes = {
        "title.backgroundPixmap: absent": "there is no such file",
        "info.backgroundPixmap: short.xpm": "it is cut short",
        "hint.backgroundPixmap: gray?foreground=sky": 'colour "sky" is not defined',
        "quit.backgroundPixmap: gradient:vertical?steps=0": "steps must be from 1 to 32767",
        "quit.borderPixmap: ParentRelative": "it is only for backgrounds",
        "form.backgroundPixmap: xpm:/dev/zero": "File too large",
    }
    warnings = start(desktop, *KNOWN, resources=[f"*{line}" for line in causes]).finish()
    assert {line.partition("Pixmap: ")[2] for line in warnings.splitlines()} == {*causes.values()}
