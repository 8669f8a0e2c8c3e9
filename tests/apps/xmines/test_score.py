"""The first minute of xmines, its clock and pause, and the end of a round."""

import pytest
from Xlib import X

from tests.support.xmines import KNOWN, KNOWN_OPENING, start

EMPTY = ("-rows", 4, "-columns", 4, "-mines", 0)


def test_a_first_start_teaches_and_a_later_one_offers_the_waiting_round(desktop):
    game = start(desktop, *EMPTY)
    game.wait_for_status("No mines nearby. Click moves, Shift-click marks. F8 teaches.")
    game.click((1, 1))
    assert (game.status, game.finish()) == ("No mines nearby", "")
    game = start(desktop, *EMPTY)
    game.wait_for_status("No mines nearby. Shift-R resumes your unfinished round.")
    game.click("message", "Shift+r")
    game.walk((2, 2), (3, 3))
    assert (game.stars, game.face((3, 3)), game.finish()) == (3, "winner+home", "")
    assert start(desktop, *EMPTY).status == "No mines nearby"


def test_a_pause_hides_the_field_and_takes_no_move(desktop):
    game = start(desktop, *KNOWN)
    game.click((1, 1))
    desktop.wait_for(lambda: game.text("time") == "1", "the clock")
    seen = game.faces()
    game.press("p", "l")
    assert (game.faces(), game.status) == ({}, "Paused. The same key goes on.")
    game.press("p")
    assert game.faces() == seen


@pytest.mark.parametrize("command", ["xmines", "xsweeper"])
def test_a_window_pauses_while_a_frame_around_it_is_unmapped(desktop, command):
    game = desktop.start(command, "-seed", 1)
    game.click((1, 1))
    outer = desktop.root.create_window(0, 0, 700, 700, 0, X.CopyFromParent)
    inner = outer.create_window(0, 0, 700, 700, 0, X.CopyFromParent)
    game.shell.reparent(inner, 0, 0)
    inner.map()
    for change in (outer.map, outer.unmap, outer.map):
        change()
        game.settle()
        assert ("Paused" in game.value("message", "label")) == (change == outer.unmap)


def test_the_reference_route_is_shown_only_after_the_round(desktop):
    game = start(desktop, *KNOWN, "-geometry", "700")
    game.click("message", "v")
    assert game.faces() == KNOWN_OPENING
    game.walk((1, 1), (2, 0))
    game.press("v")
    game.wait_for_status("(replay)")
    game.press("End")
    desktop.wait_for(lambda: game.stars == 3, "the stars")
    assert "{0} moves, par {0},".format(game.counters[0]) in game.status


def test_the_level_and_the_grade_are_remembered_unless_an_option_names_a_field(desktop):
    game = start(desktop)
    game.use_menu("beginner")
    game.use_menu("medium")
    assert game.finish() == ""
    assert len(start(desktop).cells) == 81
    assert "last chosen in the window is medium" in desktop.run("xmines", "-explain").stdout
    assert len(start(desktop, "-level", "intermediate").cells) == 256


def test_letters_pass_a_pointer_that_rests_on_the_mine_count(desktop):
    game = start(desktop, *EMPTY)
    game.point("mineinputcount")
    game.press("l", "l", "j", "End", "2")
    assert (game.value("mineinputcount", "string"), game.counters[0]) == ("02", 3)
    game.press("Escape")
    assert game.value("mineinputcount", "string") == "0"


def test_loose_lines_for_another_game_are_left_alone(desktop):
    (desktop.home / ".Xdefaults").write_text("*boardFile: missing.txt\n*resume: True\n")
    game = start(desktop, *KNOWN)
    assert (game.status, game.finish()) == ("No mines nearby. No record: the deal has a seed.", "")
    (desktop.home / ".Xdefaults").write_text("XMines*boardFile: missing.txt\n")
    assert "missing.txt" in desktop.run("xmines").stderr
