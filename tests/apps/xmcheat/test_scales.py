"""xmcheat wins at any scale, in smooth pictures and outline fonts."""

import time

import pytest

from tests.apps.xmcheat.test_play import DARK, EVERY_NUMBER, play_badly
from tests.support.xmcheat import COUNTING, run_bot, start_game
from xpygames.apps.xmcheat.counter import GLANCE_SECONDS, CounterWatch, see_labels
from xpygames.apps.xmcheat.finder import measure
from xpygames.pixels import Area
from xpygames.xt.connection import Connection
from xpygames.xt.remote.screenreader import ScreenReader
from xpygames.xt.text.fontloader import Fonts

FACE = ("-fa", "serif", "-fs", 13)


def assert_wins(desktop, game, mode, *options):
    status, said = run_bot(desktop, mode, *options)
    assert (status, said[:4]) == (0, "Won."), said
    assert game.value("message", "label").startswith("Won")


@pytest.mark.parametrize(
    ("dpi", "look", "is_maximized"),
    [
        (120, (), False),
        (144, DARK, False),
        (168, (), False),
        (192, DARK, False),
        (96, FACE, True),
        (144, (*DARK, *FACE), True),
    ],
)
def test_both_ways_win(desktop, dpi, look, is_maximized):
    desktop.xrdb(f"Xft.dpi: {dpi}\n")
    game = start_game(desktop, *look, "-xrm", "*questionMarks: True", board=EVERY_NUMBER)
    if is_maximized:
        game.resize(1540, 1340)
    play_badly(game)
    assert_wins(desktop, game, "-solve", *look)
    game.choose("boards", "again")
    assert_wins(desktop, game, "-cheat")


@pytest.mark.parametrize(
    ("games", "bots"),
    [(("-magnify", 1.25), ()), (("-magnify", 2.5, *DARK), ()), (FACE, FACE)],
)
def test_solve_reads_a_smooth_counter(desktop, games, bots):
    game = start_game(desktop, *games, board=COUNTING)
    game.click((0, 0))
    if bots:
        assert "mine total unknown" in run_bot(desktop, "-solve")[1]
    assert_wins(desktop, game, "-solve", *bots)


def test_smooth_odds_are_refused_and_not_misread(desktop):
    game = start_game(desktop, "-magnify", 1.5, board=COUNTING)
    game.click((0, 0))
    game.press("o")
    status, said = run_bot(desktop, "-solve")
    assert status == 1 and "cannot read the cell" in said


@pytest.mark.parametrize("scale", [1.25, 1.5, 1.75, 2])
def test_every_digit_of_the_counter_is_read(desktop, scale, monkeypatch):
    monkeypatch.setenv("HOME", str(desktop.home))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    for mines in (104, 235, 467, 489):
        game = start_game(
            desktop, "-magnify", scale, "-cellsize", 8, "-rows", 25, "-columns", 99, "-mines", mines
        )
        connection = Connection(desktop.name)
        screen = ScreenReader(connection)
        assert read_counter(screen, measure(screen, game.shell.id), ["fixed"]) == mines
        connection.close()
        game.finish()


def test_the_counter_is_told_from_the_clock_wherever_the_two_are(desktop):
    swapped = ("*minecount.fromHoriz: timelabel", "*time.fromHoriz: minelabel")
    swapped += ("*timelabel.fromHoriz: time", "*restart.fromHoriz: minecount")
    game = start_game(desktop, *(w for line in swapped for w in ("-xrm", line)), board=COUNTING)
    assert game.box("time") < game.box("minecount")
    assert run_bot(desktop, "-read")[1].startswith("7x5x3\n")
    game.click((0, 0))
    game.click((3, 5), "Button3")
    assert run_bot(desktop, "-read")[1].split()[::4] == ["7x5x3", "00002FH"]
    assert_wins(desktop, game, "-solve")


def read_counter(screen, game, font_names):
    image = screen.image(game.field, Area(0, 0, game.box.width, game.box.height))
    is_untouched = len({image.cut(game.cell_box(cell)) for cell in range(game.grid.size)}) == 1
    watch = CounterWatch(screen, Fonts(screen.connection), font_names, is_untouched)
    while watch.see(see_labels(screen, game)):
        time.sleep(GLANCE_SECONDS)
    return watch.count
