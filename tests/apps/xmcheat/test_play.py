"""xmcheat wins against a real xsweeper."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from Xlib import X

from tests.support.xmcheat import (
    COUNTING,
    TOSSUP,
    Witness,
    is_all_up,
    pointer,
    run_bot,
    start_game,
    start_twm,
)
from tests.support.xsweeper import last_game, start
from xpygames.apps.xmcheat.solve import make_plan
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level, Rules, Sweep
from xpygames.solvers.search import finish

DARK = ("-bg", "#1d1f21", "-fg", "#c5c8c6")
# Reasoning wins this from the top left cell, and meets the numbers from 1 to 8.
EVERY_NUMBER = """\
............
............
.***..***...
.*.*..*.*...
.***..**....
............
.***..***..*
.*.*..*.*...
.*..........
............
"""


def start_bot(desktop, *options):
    return desktop.start("xmcheat", "-geometry", "-0-0", *options)


def wait_for_status(bot, unless=("Playing",)):
    def status():
        text = bot.value("message", "label").replace("\n", " ")
        return not text.startswith(unless) and text

    return bot.desktop.wait_for(status, "the end of the run")


def press(bot, button):
    bot.click(button)
    return wait_for_status(bot)


def play_badly(game):
    """On EVERY_NUMBER: wrong and right flags, question marks on both kinds, and the cursor."""
    game.click((0, 0))
    for cell in ((3, 2), (9, 0), (2, 1), (2, 2), (2, 2), (8, 2), (8, 2)):
        game.click(cell, "Button3")
    game.press("Down")


@pytest.mark.parametrize("manager", ["none", "twm"])
def test_both_buttons_win_in_any_look(private_desktop, manager):
    desktop = private_desktop(screen="1000x800x24")
    if manager == "twm":
        start_twm(desktop)
    bot = start_bot(desktop)
    looks = (
        [(16, DARK), (24, ()), (32, DARK)] if manager == "twm" else [(16, ()), (24, DARK), (32, ())]
    )
    for size, theme in looks:
        options = ("-cellsize", size, *theme, "-xrm", "*questionMarks: True")
        game = start_game(desktop, *options, board=EVERY_NUMBER)
        for button in ("cheat", "solve"):
            for is_fresh in (True, False) if size == 24 else ((size == 16) == bool(theme),):
                if not is_fresh:
                    play_badly(game)
                assert press(bot, button).startswith("Won."), (size, button, is_fresh)
                assert game.status.startswith("Won")
                x, y, width, height = bot.box(button)
                assert pointer(desktop) == (x + width // 2, y + height // 2)
                game.choose("boards", "again")
        assert game.finish() == ""
    assert press(bot, "cheat") == "No xsweeper is running on this screen."
    assert bot.finish() == ""


@pytest.mark.parametrize(
    ("depth", "looks"),
    [
        (
            24,
            [("-cellsize", 6), ("-cellsize", 12, "-bg", "black"), ("-magnify", 3, "-bg", "white")],
        ),
        (16, [("-magnify", 2, "-cellsize", 24, "-rv")]),
        (8, [("-geometry", "700x750+0+0")]),
    ],
)
def test_other_sizes_and_depths(private_desktop, depth, looks):
    desktop = private_desktop(screen=f"1500x1300x{depth}")
    bot = start_bot(desktop)
    for options in looks:
        game = start_game(desktop, *options, board=EVERY_NUMBER)
        play_badly(game)
        assert press(bot, "solve").startswith("Won."), options
        game.choose("boards", "again")
        game.resize(*(side + 30 for side in game.size()))
        assert press(bot, "cheat").startswith("Won."), options
        assert game.status.startswith("Won"), options
        game.finish()


def test_cheat_from_the_shell_with_locks_and_a_left_handed_mouse(private_desktop):
    desktop = private_desktop(screen="1000x800x24")
    witness = Witness(desktop)
    game = start_game(desktop)
    game.click((0, 0), "Button3")
    game.press("Caps_Lock", "Num_Lock")
    assert desktop.run("xmodmap", "-e", "pointer = 3 2 1").returncode == 0
    desktop.window(witness.backdrop.id).set_input_focus(X.RevertToParent, X.CurrentTime)
    desktop.move(990, 700)
    locks = desktop.root.query_pointer().mask

    status, said = run_bot(desktop, "-cheat")
    assert (status, said[:5], said[-2:]) == (0, "Won. ", " s")
    assert (game.text("minecount"), game.status[:3]) == ("0", "Won")
    assert last_game(desktop).is_helped
    assert (pointer(desktop), desktop.root.query_pointer().mask) == ((990, 700), locks)
    assert desktop.display.get_input_focus().focus.id == witness.backdrop.id
    assert (witness.input(), is_all_up(desktop)) == ([], True)
    status, said = run_bot(desktop, "-cheat")
    assert (status, said.partition(".")[0]) == (0, "This game is won already")


def test_a_no_guess_game_is_won_both_ways_and_sets_no_record(desktop):
    game = start_game(desktop, "-level", "intermediate", "-noguess")
    for mode in ("-solve", "-cheat"):
        assert run_bot(desktop, mode)[0] == 0
        assert game.status.startswith("Won") and "record!" not in game.status
        assert last_game(desktop).is_helped
        game.click("restart")


def test_solve_points_at_a_guess_or_takes_it(desktop):
    statuses = set()
    for board in (TOSSUP, "\n".join(TOSSUP.split()[::-1])):
        game = start_game(desktop, board=board)
        status, said = run_bot(desktop, "-solve")
        assert status == 2 and "A guess is needed" in said and "column 6 (50.0% risk)" in said
        x, y, width, height = game.box((int(said.split("row ")[1][0]), 6))
        assert pointer(desktop) == (x + width // 2, y + height // 2)
        assert [row[-2:] for row in game.signs(2, 7)] == ["1#", "1#"]
        status, said = run_bot(desktop, "-solve", "-guess")
        statuses.add((status, said[:3], game.status[:3]))
        if status:
            for mode in ("-solve", "-cheat"):
                status, said = run_bot(desktop, mode)
                assert (status, said.partition(".")[0]) == (2, "This game is lost already")
        game.finish()
    assert statuses == {(0, "Won", "Won"), (2, "Los", "Boo")}


def test_solve_counts_mines_only_if_it_can_read_the_counter(desktop):
    game = start_game(desktop, "-fn", "9x15", board=COUNTING)
    game.click((0, 0))
    game.click((4, 6), "Button3")  # with all else flagged too, this looks like a won game
    status, said = run_bot(desktop, "-solve")
    assert status == 2 and "row 4, column 6 (mine total unknown)" in said
    assert game.signs()[3:] == ["....2FF", "....2FF"]
    assert run_bot(desktop, "-solve", "-fn", "9x15")[0] == 0
    assert game.status.startswith("Won")
    assert run_bot(desktop, "-solve")[0] == 0


def test_solve_reads_the_cells_and_the_counter_under_the_colour_file(desktop):
    game = start_game(desktop, "-xrm", "*customization: -color", board=COUNTING)
    game.click((0, 0))
    assert run_bot(desktop, "-solve")[0] == 0
    assert game.value("message", "label").startswith("Won")


def test_the_user_picks_one_of_several_games(desktop):
    games = [start(desktop, "-geometry", f"+{x}+60", board=COUNTING) for x in (60, 500)]
    bot = start_bot(desktop)
    for choice, said in ((None, "That window is no xsweeper."), (games[1], "Won.")):
        bot.click("cheat")
        assert wait_for_status(bot).startswith("2 windows show a field: click")
        choice.point((4, 5)) if choice else desktop.move(1200, 900)
        desktop.press("Button1")
        assert wait_for_status(bot, "2 windows").startswith(said)
    assert games[1].status.startswith("Won")
    assert games[0].signs() == ["#######"] * 5


@given(st.data())
def test_what_is_proven_without_a_total_holds_for_every_layout(data):
    grid = Grid(data.draw(st.integers(2, 3)), data.draw(st.integers(2, 4)))
    cells = range(grid.size)
    mines = data.draw(st.frozensets(st.sampled_from(cells), max_size=grid.size - 1))
    game = Sweep(Level(grid, len(mines)), Rules(), Board(grid, mines))
    for cell in data.draw(st.sets(st.sampled_from(grid.cells_except(mines)))):
        game.open(cell)
    numbers = {cell: game.shown[cell] for cell in cells if game.is_open(cell)}
    covered = grid.cells_except(numbers)
    layouts = [
        layout
        for bits in range(1 << len(covered))
        for layout in [{cell for i, cell in enumerate(covered) if bits >> i & 1}]
        if all(grid.count_around(cell, layout) == n for cell, n in numbers.items())
    ]
    plan = finish(make_plan(grid, bytes(game.shown), None))
    assert set(plan.mined) == set.intersection(*layouts)
    assert set(plan.safe) == set(covered) - set.union(*layouts)
