"""xmcheat reads and plays minesweepers that it knows nothing about."""

import re
import sys

import pytest
from Xlib import X

from tests.support import ROOT, xsupermine
from tests.support.desktop import Desktop
from tests.support.othergames import LEVELS, NOTICE, OtherGame, Refereed, system_scores
from tests.support.server import Xvfb
from tests.support.xmcheat import (
    COUNTING,
    GUARD_STOPS,
    Witness,
    is_all_up,
    pointer,
    run_bot,
    start_game,
)

HOME = (1400, 1300)
# Reasoning wins this from any cell of the top left corner.
BOARD = ["........", "........", "..***...", "..*.*..*", "........", "*.....**"]
SGT_SMALL, SGT_EXPERT = LEVELS["sgt-mines"][0], LEVELS["sgt-mines"][4]


@pytest.fixture(autouse=True)
def witness(desktop):
    witness, scores = Witness(desktop), system_scores()
    desktop.move(*HOME)
    yield witness
    assert (witness.input(), is_all_up(desktop)) == ([], True)
    assert system_scores() == scores
    witness.display.close()


def painted(desktop, seed, *words):
    module = ("-m", "tests.support.paintedgame")
    return OtherGame(desktop, sys.executable, *module, seed, *words, env={"PYTHONPATH": ROOT})


def printed_by(game):
    game.process.kill()
    return game.process.communicate()[0]


@pytest.mark.parametrize("program", LEVELS)
def test_a_game_is_played_to_its_end(desktop, program):
    level = LEVELS[program][0]
    game = Refereed(desktop, level)
    done = desktop.run("xmcheat", "-solve", "-guess", "-mines", level.mines, *game.option)
    assert (done.stderr, pointer(desktop)) == (NOTICE, HOME)
    if done.returncode and program != "sgt-mines":
        assert done.stdout.startswith(("Lost on a guess", "Lost on the first click"))
        assert (done.returncode, game.wait_for_outcome()) == (2, "lost")
    else:
        assert (done.returncode, done.stdout[:4], game.wait_for_outcome()) == (0, "Won.", "won")


def test_read_touches_nothing_and_solve_takes_over_from_a_careless_player(desktop):
    game = Refereed(desktop, SGT_SMALL._replace(options="9x9n20#1", mines=20))
    game.click(4, 4)
    covered = sorted(game.covered())
    for cell in covered[::2]:  # on mines and on safe cells
        desktop.move(*game.centre(*cell))
        desktop.press("Button3")
    game.click(*covered[1], "Button3")
    place, pixels = pointer(desktop), game.pixels()[: 4 * 240 * 240]

    done = desktop.run("xmcheat", "-read", "-mines", 20)
    size, *rows = done.stdout.split()
    signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    assert (done.returncode, done.stderr, size) == (0, "", "9x9x20")
    assert [cell for cell in signs if signs[cell] in "HF"] == covered
    assert {cell for cell in signs if signs[cell] == "F"} == {covered[1], *covered[::2]}
    assert (pointer(desktop), game.pixels()[: len(pixels)]) == (place, pixels)
    assert desktop.run("xpygames", "odds", "-", input=done.stdout).returncode == 0
    assert run_bot(desktop, "-read") == (0, "\n".join(rows))

    status, said = run_bot(desktop, "-solve", "-mines", 1, *game.option)
    assert status == 1 and "no layout of 1 mine fits" in said
    assert run_bot(desktop, "-solve", "-mines", 20, *game.option)[0] == 0
    assert game.wait_for_outcome() == "won"


def test_an_opening_flows_around_a_wrong_flag(desktop):
    level = LEVELS["sgt-mines"][2]
    game = Refereed(desktop, level._replace(options="16x16n40#1"))
    game.click(8, 8)
    game.click(1, 1, "Button3")  # sgt-mines will tint the blank cells around it
    status, said = run_bot(desktop, "-solve", "-mines", 40, *game.option)
    assert (status, said[:4], game.wait_for_outcome()) == (0, "Won.", "won")


@pytest.mark.parametrize("seed", [0, 4, 10])
def test_a_game_with_highlights_and_animations(desktop, seed):
    game = painted(desktop, seed, *BOARD)
    status, said = run_bot(desktop, "-solve", "-mines", 9, *game.option)
    assert (status, said[:4], printed_by(game)) == (0, "Won.", "won\n")


def test_without_the_total_only_what_holds_for_any_total_is_proven(desktop):
    game = painted(desktop, 0, *COUNTING.split())
    status, said = run_bot(desktop, "-solve", *game.option)
    assert status == 2 and "row 4, column 6 (mine total unknown)" in said
    assert run_bot(desktop, "-solve", "-mines", 3, *game.option)[0] == 0
    assert printed_by(game) == "won\n"


def test_it_stops_at_a_tile_that_it_cannot_read(desktop):
    game = painted(desktop, 0, *BOARD, "scribble")
    status, said = run_bot(desktop, "-solve", *game.option)
    place = re.search(r"unsure what the cell in row (\d), column (\d) shows", said)
    twos = {"12", "14", "21", "25", "31", "41"}
    assert status == 1 and "".join(place.groups()) in twos
    assert printed_by(game) == ""


def test_one_of_several_games_is_picked_by_its_id_or_a_click(desktop, witness):
    ours = start_game(desktop, board=COUNTING)
    theirs = Refereed(desktop, SGT_SMALL, place=(600, 60))
    assert run_bot(desktop, "-read", "-window", hex(ours.shell.id))[1].startswith("7x5x3\nHHHHHHH")
    assert run_bot(desktop, "-read", "-window", theirs.shell.id)[1].split() == ["H" * 9] * 9
    for mode, window, reason in (
        ("-cheat", theirs.shell.id, "that window is no xsweeper"),
        ("-solve", witness.backdrop.id, 'the window "desktop" shows no field of square cells'),
        ("-solve", desktop.root.id, "that is the root window, and no game"),
        ("-solve", "0x1fffffff", "0x1fffffff is no window on this screen"),
        ("-solve", "mines", '"mines" is no window ID, such as 0x1a00003'),
    ):
        assert run_bot(desktop, mode, "-window", window) == (1, f"xmcheat: {reason}")
    bot = desktop.spawn("xmcheat", "-solve", "-mines", 10)
    assert bot.stderr.readline().startswith("2 windows show a field: click")
    desktop.move(*theirs.centre(0, 0))
    desktop.press("Button1")
    assert "".join(bot.communicate(timeout=30)).startswith("Won.")
    assert (theirs.wait_for_outcome(), ours.signs()) == ("won", ["#######"] * 5)


def test_fields_that_are_refused(desktop, witness):
    for shape in ("-hexagon", "-triangle"):
        game = OtherGame(desktop, "xbomb", shape, "-1", place=(0, 0))
        reason = "xmcheat: no minesweeper with square cells is in view on this screen"
        assert run_bot(desktop, "-solve") == (1, reason)
        game.finish()
    game = Refereed(desktop, LEVELS["xbomb"][1])
    x, y = game.centre(15, 0)
    cover = witness.window("note", x - 30, y - 10, 500, 100)  # just the whole last row
    assert run_bot(desktop, "-solve", *game.option) == (
        1,
        'xmcheat: the window "note" covers the field',
    )
    witness.remove(cover)
    game.shell.configure(x=-46)  # just two whole columns
    desktop.display.sync()
    assert run_bot(desktop, "-solve", *game.option) == (
        1,
        "xmcheat: a part of the field is off the screen",
    )
    game.shell.configure(x=40)
    game.wait_for_rest()
    modes = (X.GrabModeAsync, X.GrabModeAsync, X.NONE, X.NONE, X.CurrentTime)
    assert witness.backdrop.grab_pointer(False, X.ButtonPressMask, *modes) == X.GrabSuccess
    assert "another program would get the clicks" in run_bot(desktop, "-solve", *game.option)[1]
    assert len(game.covered()) == 256


def test_it_goes_on_after_its_flag_has_set_off_the_super_mine(desktop):
    # The first click proves five mines, the super mine among them, and nothing else.
    game = xsupermine.start(
        desktop, "-scenario", "super", deal=[2, 18, 34, 33, 32, *range(221, 256)]
    )
    status, said = run_bot(desktop, "-solve", "-mines", 40)
    assert game.face((0, 2)) != game.face((2, 0)), "a star and a flag"
    assert (status, said[:4]) == (0, "Won.")
    assert run_bot(desktop, "-read")[1].split()[:3] == [
        "02F2".ljust(16, "0"),
        "25F3".ljust(16, "0"),
        "FFF2".ljust(16, "0"),
    ]


def test_a_round_of_xsupermine_that_it_plays_is_practice(desktop):
    game = xsupermine.start(desktop, "-scenario", "easy", deal=list(range(71, 81)))
    status, said = run_bot(desktop, "-solve", "-mines", 10)
    assert (status, said[:4]) == (0, "Won.")
    assert "No record" in game.status
    assert game.rounds() == [["No", "round", "has", "been", "finished", "yet."]]


def test_a_scrolled_field_is_refused(desktop):
    game = desktop.start("xsupermine", "-scenario", "super", "-cellsize", 16, "-geometry", "+60+60")
    game.resize(game.size()[0], game.size()[1] - 104)
    status, said = run_bot(desktop, "-solve")
    assert status == 1 and "the field is scrolled" in said


STOPS = {
    **GUARD_STOPS,
    "new game": "stopped: another game was started",
}


@pytest.mark.parametrize("way", STOPS)
def test_a_run_stops(desktop, witness, way):
    game = Refereed(desktop, SGT_EXPERT)
    game.click(8, 8)
    desktop.move(*HOME)
    game.shell.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
    covered = game.covered()
    bot = desktop.spawn("xmcheat", "-solve", "-mines", 99, "-delay", 200, *game.option)
    desktop.wait_for(lambda: game.covered() != covered, "the first move")
    if way == "pointer":
        desktop.move(1500, 1350)
    elif way in ("escape", "new game"):
        desktop.press("Escape" if way == "escape" else "n")
    elif way == "moved":
        game.shell.configure(x=400)
        desktop.display.sync()
    elif way == "covered":
        witness.window("popup", 50, 50, 1200, 1200)
    else:
        game.process.kill()
    said = bot.communicate(timeout=30)[1]
    assert bot.returncode == 1
    assert said.startswith(f"{NOTICE}xmcheat: {STOPS[way]} (clicks sent: ")
    assert pointer(desktop) == ((1500, 1350) if way == "pointer" else HOME)


def test_the_pointer_is_fetched_from_another_screen_and_put_back(tmp_path):
    with (
        Xvfb("-screen", "1", "800x600x24", screen="300x300x24") as server,
        Desktop(f"{server.name}.1", tmp_path) as desktop,
    ):
        first = desktop.display.screen(0).root
        game = start_game(desktop, board=COUNTING)
        for mode in ("-solve", "-cheat"):
            desktop.root.warp_pointer(1, 1)
            game.choose("boards", "again")
            first.warp_pointer(20, 30)
            desktop.display.sync()
            assert run_bot(desktop, mode)[1].startswith("Won.")
            reply = first.query_pointer()
            assert (reply.same_screen, reply.root_x, reply.root_y) == (1, 20, 30)
