"""Drills in the windows of xmines and xsweeper."""

import pytest

from tests.support import drills
from tests.support.drills import note, wait_for_title

both_games = pytest.mark.parametrize("program", ["xmines", "xsweeper"])


@both_games
def test_a_set_by_pointer_keeps_the_size_and_files_no_game(desktop, program):
    game = drills.start(desktop, program, "-drill", "one", "-seed", 1)
    size = game.size()
    for number, drill in enumerate(drills.drills_of("one", 1), 1):
        wait_for_title(game, f"Drill {number} of 20")
        assert game.size() == size
        game.click(drill.grid.place_of(min(drill.safe)))
    wait_for_title(game, "20 of 20 right")
    assert (game.size(), game.face((2, 2))) == (size, "ok")
    game.press("Return")
    wait_for_title(game, "Drill 1 of 20")
    assert game.finish() == ""
    assert list(desktop.home.rglob("unfinished/*")) == []
    assert "result" not in desktop.run("xpygames", "history", "-json").stdout


@both_games
def test_keys_answer_and_escape_leads_back_to_the_game(desktop, program):
    game = desktop.start(program, "-level", "beginner", "-seed", 1)
    game.click((1, 1))
    before = game.size(), game.look("cell").rows
    game.press("F9")
    wait_for_title(game, "Drill 1 of 20: one number")
    game.forget_widgets()
    first, second = drills.drills_of("", 1, 2)
    row, column = first.grid.place_of(min(first.safe))
    game.press(*["Up"] * 3, *["Left"] * 4, *["Down"] * row, *["Right"] * column, "Return")
    wait_for_title(game, "Drill 2 of")
    assert note(game).startswith("Right")
    game.press("Ctrl+z", "o")
    mine = second.grid.place_of(min(second.mines - second.flags))
    game.click(mine, "Shift+Button1")
    game.click(mine)
    assert game.face(mine) == "flag"
    game.click(mine, "Shift+Button1")
    game.click(mine)
    assert note(game).startswith("That was a mine. Safe: the")
    assert game.face(second.grid.place_of(second.reason.cell)) == "ok"
    game.press("Escape")
    game.forget_widgets()
    assert ((game.size(), game.look("cell").rows), game.finish()) == (before, "")


def test_a_wrong_kind_gets_the_list(desktop):
    run = desktop.run("xmines", "-drill", "121")
    kinds = "one, 1-1, 1-2, 1-2-1, 1-2-2-1, pair, many, total, mixed"
    assert run.stderr.startswith(f'xmines: option -drill takes one of {kinds}, not "121"\n')
    assert run.returncode


@both_games
def test_a_kind_on_the_skills_page_starts_its_drills(desktop, program):
    keys = "*form.translations: #override <Key>F5: Records(skills)"
    game = desktop.start(program, "-level", "beginner", "-xrm", keys)
    game.point((4, 4))
    game.press("F5")
    records = game.dialog("bestTimes")
    records.point("ok")
    records.press("Down", "Down", "Return")
    wait_for_title(game, "Drill 1 of 20: 1-1")
    assert game.finish() == ""
