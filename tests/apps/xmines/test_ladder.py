"""The ladder, played through the window from its pixels. WHOLE_LADDER=1 plays all of it."""

import os
from functools import cache

import pytest

from tests.support.picture import centred
from tests.support.xmines import start
from xpygames.play.series.fields import STAGES, deal_stage
from xpygames.rules.crossing import spared_cells
from xpygames.solvers import Position, mine_odds
from xpygames.solvers.position import HIDDEN


def number_under_the_man(picture):
    """Read it from the middle of the cell, since a lesson may have framed its corners."""
    middle = picture.inset(picture.width // 4)
    faces = _middles(picture.width)
    return next(faces[ink] for ink in map(middle.ink, middle.colors) if ink in faces)


@cache
def _middles(size):
    inside = range(size // 4, size - size // 4)
    return {
        frozenset(
            (x - inside[0], y - inside[0])
            for x, y in centred(("man", f"small{number}"), 16, size)
            if x in inside and y in inside
        ): number
        for number in range(9)
    }


def cross_without_a_guess(game, level):
    """Step only on cells that the numbers on the screen prove safe, the nearest the house first."""
    grid, spared = level.grid, spared_cells(level.grid)
    shown, safe, cell = {}, set(spared), 0
    while cell != grid.size - 1:
        shown[cell] = number_under_the_man(game.look(grid.place_of(cell)))
        in_reach = {each for number in shown for each in grid.neighbours(number)} - shown.keys()
        if not in_reach & safe:
            cells = bytes(shown.get(each, HIDDEN) for each in range(grid.size))
            odds = mine_odds(Position(*level, cells, frozenset(spared - shown.keys())))
            safe |= {grid.cell_at(*place) for place, risk in odds.items() if not risk}
        assert in_reach & safe, "a guess is needed"
        cell = max(in_reach & safe, key=lambda each: (sum(grid.place_of(each)), each))
        game.click(grid.place_of(cell))


@pytest.mark.timeout(1800)
def test_a_player_who_never_guesses_climbs_the_ladder(desktop):
    stages = STAGES if os.environ.get("WHOLE_LADDER") else STAGES[:5]
    game = start(desktop, "-ladder")
    for number, stage in enumerate(stages, 1):
        game.forget_widgets()
        assert (game.text("restart"), len(game.cells)) == ("retry", stage.level.grid.size)
        cross_without_a_guess(game, stage.level)
        game.wait_for_status("next" if number < len(STAGES) else "the top")
        assert game.text("restart") == "next"
        game.click("restart")
    assert game.finish() == ""


def test_a_newcomer_follows_the_lessons_dies_and_comes_back(desktop):
    game = start(desktop, "-ladder")
    game.wait_for_status("Get the man to the house.")
    while "ok" in (faces := game.faces()).values():
        game.click(next(cell for cell, face in faces.items() if face == "ok"))
    game.wait_for_status("The house is in reach")
    game.click((4, 4))
    assert game.finish() == ""

    game = start(desktop)
    game.use_menu("ladder")
    game.forget_widgets()
    field = deal_stage(2)
    assert game.text("mineinputcount") == str(len(field.mines))
    for cell in sorted(field.route - {field.goal}) + sorted(field.mines):
        game.click(field.grid.place_of(cell))
    game.wait_for_status("Boom")
    game.click("restart")
    game.wait_for_status("Stage 2, reading a number.")

    game.use_menu("pickstage")
    dialog = game.dialog("bestTimes")
    rows = dialog.rows()
    assert [("*" in row, "locked" in row) for row in rows[1:4]] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    dialog.press("Down", "Return")
    dialog.wait_until_closed()
    assert game.text("mineinputcount") == str(STAGES[0].mines)
    game.use_menu("beginner")
    assert game.text("restart") == "restart"
    assert game.finish() == ""
