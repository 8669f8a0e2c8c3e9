"""What the one history gives each program: games to pick, replays, exports and late filing."""

import csv
import json
import sqlite3
from contextlib import closing

import pytest

from tests.apps.xcubes.test_resume import start_working, work_on_one
from tests.support import xcubes, xmines, xsupermine, xsweeper
from tests.support.history import add, entry, filed
from tests.support.terminal import TtySweeper
from tests.support.underway import UNDERWAY, saved_moves, store_game
from xpygames.rules.replay import Move
from xpygames.store.formats import clubs
from xpygames.store.history import Category
from xpygames.store.locks import locked

GAMES = ("xmines", "xsweeper", "xsupermine", "xcubes")
NO_MINES = ("-rows", 4, "-columns", 4, "-mines", 0, "-geometry", "700")
SURE_WIN = ("-rows", 2, "-columns", 2, "-mines", 3)
BLUE = (0x1C, 0x5F, 0xD0)


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".local/share"))
    (tmp_path / "medialab").mkdir()
    return tmp_path / ".local/share/xpygames"


def open_records(game, key="F6"):
    game.click("message", key)
    return game.dialog("bestTimes")


def lines_of(dialog):
    """Without the heads."""
    return [row for row in dialog.rows() if not row.endswith(" Notes")]


def take_line(game, dialog, number):
    """`number` counts from 1."""
    dialog.point("note")
    dialog.press(*["Down"] * number, "Return")
    dialog.wait_until_closed()
    game.forget_widgets()
    game.point("message")


def start_xmines(desktop, *options):
    game = xmines.start(desktop, *NO_MINES, *options)
    game.point("message")
    return game


def start_round(desktop, attempts):
    game = xsupermine.start(desktop, "-scenario", "easy", "-seed", attempts)
    deal = xsupermine.Deal(desktop.home / "medialab", 9)
    for cell in deal.numbered[:attempts]:
        game.click(cell)
    return game, deal


def store_two_sweeps():
    store_game(UNDERWAY._replace(moves=(*UNDERWAY.moves, Move(10, "mark", 14))))
    store_game()


# Unfinished games. The newest is listed first, and each test picks the other.


def test_xmines_picks_an_unfinished_round(desktop):
    for keys in ("ll", "j"):
        game = start_xmines(desktop)
        game.press(*keys)
        assert game.finish() == ""
    game = start_xmines(desktop)
    game.use_menu("pick")
    dialog = game.dialog("bestTimes")
    assert [line.split()[5] for line in lines_of(dialog)] == ["1", "2"]
    take_line(game, dialog, 2)
    assert game.counters[0] == 2 and game.face((0, 2)).startswith("man")
    assert (game.finish(), sorted(saved_moves("xmines"))) == ("", [1, 2])


def test_xsweeper_picks_an_unfinished_game_and_keeps_the_present_one(desktop):
    store_two_sweeps()
    game = xsweeper.start(desktop, "-resume")
    assert game.sign((2, 0)) == "#"
    game.choose("game", "pick")
    dialog = game.dialog("bestTimes")
    assert len(lines_of(dialog)) == 1, "the present game is not offered"
    take_line(game, dialog, 1)
    assert game.sign((2, 0)) == "F"
    take_line(game, open_records(game, "Shift+F6"), 1)
    assert game.sign((2, 0)) == "#"
    assert (game.finish(), sorted(saved_moves()), filed()) == ("", [1, 2], [])


def test_ttysweeper_picks_an_unfinished_game(tmp_path):
    store_two_sweeps()
    with TtySweeper(tmp_path, XDG_DATA_HOME=None) as game:
        game.expect("99 mines")
        game.send("H\t\t")
        game.expect(r">.*7x5, 4 mines +1 move .*\n.*7x5, 4 mines +2 moves")
        game.send("j\r")
        game.expect("Mines 3")
        game.quit()
    assert sorted(saved_moves()) == [1, 2]


def test_xsupermine_picks_an_unfinished_round(desktop):
    game, _ = start_round(desktop, 2)
    field = game.look("cell").rows
    game.finish()
    start_round(desktop, 1)[0].finish()
    game = xsupermine.start(desktop)
    game.choose("round", "pick")
    take_line(game, game.dialog("bestTimes"), 2)
    assert game.status.startswith("Attempts: 2") and game.look("cell").rows == field
    assert (game.finish(), sorted(saved_moves("xsupermine"))) == ("", [1, 2])


def test_xcubes_picks_an_unfinished_puzzle(desktop):
    game, tiles, keys = start_working(desktop)
    game.finish()
    start_working(desktop)[0].finish()
    game = xcubes.start(desktop, (2, 2, 2), "-username", "ann")
    take_line(game, open_records(game, "Shift+F6"), 2)
    assert (game.comment, game.tiles()) == ("Resumed", tiles)
    game.press(*keys)
    assert game.comment == "Congratulations ann!!"
    assert (game.finish(), saved_moves("xcubes")) == ("", [2])


def test_a_game_that_another_window_has_taken_meanwhile_is_refused(desktop):
    store_game()
    game = xsweeper.start(desktop)
    dialog = open_records(game, "Shift+F6")
    other = xsweeper.start(desktop, "-resume", "-geometry", "-0-0")
    dialog.point("note")
    dialog.press("Down", "Return")
    assert "no unfinished game" in dialog.value("note", "label")
    assert (game.finish(), other.finish(), saved_moves()) == ("", "", [1])


# Ended games


def test_xmines_replays_any_game_of_its_own(desktop):
    game = start_xmines(desktop)
    game.press(*"lnnj", "r", *"nnn")
    game.finish()
    game = start_xmines(desktop, "-replay", "history:1")
    game.wait_for_status("You made it across! 4 moves, par 3")
    assert (game.finish(), len(filed())) == ("", 2)
    for command, number, cause in [("xsweeper", 1, "xmines"), ("xmines", 3, "no game 3")]:
        done = desktop.run(command, "-replay", f"history:{number}")
        assert done.returncode == 1 and cause in done.stderr


def test_xsupermine_replays_a_round_and_neither_counts_it_nor_writes_its_mines(desktop):
    game, deal = start_round(desktop, 1)
    game.click(deal.mines[0])
    faces = [game.face(cell) for cell in deal.cells]
    game.choose("application", "start")
    mines = (desktop.home / "medialab/mines.txt").read_text()
    dialog = open_records(game)
    dialog.press("Tab")
    [line] = lines_of(dialog)
    assert " lost " in line and line.endswith(" 2")
    take_line(game, dialog, 1)
    desktop.wait_for(lambda: "Boom" in game.value("message", "label"), "the end of the replay")
    game.settle()
    assert [game.face(cell) for cell in deal.cells] == faces
    assert (desktop.home / "medialab/mines.txt").read_text() == mines
    assert (game.finish(), len(filed())) == ("", 1)


def test_before_a_round_xsupermine_leads_with_the_last_ones_table(desktop):
    add(entry(category=Category("xsupermine", 16, 16, 40)))
    heading, counts = lines_of(open_records(xsupermine.start(desktop)))
    assert heading == "16x16, 40 mines" and counts.startswith("games 1, wins 1")


def test_xcubes_lists_solved_and_given_up_puzzles_and_plays_a_solve(desktop):
    game, _, _ = start_working(desktop)
    _, keys = work_on_one(game)  # its first move gives the other up
    game.press("u", "u")
    tiles, moves = game.tiles(), 2 + len(keys)
    game.press("y", "y", *keys)
    dialog = open_records(game)
    dialog.press("Tab")
    listed = [[line.split()[at] for at in (3, 4, 6, 8)] for line in lines_of(dialog)]
    assert listed == [["3x2x1", "won", str(moves), "ann"], ["3x2x1", "left", "2", "ann"]]
    take_line(game, dialog, 1)
    game.press("Home", "Return")
    assert (game.moves, game.tiles()) == (0, tiles)
    game.press(*"y" * moves)
    assert (game.moves, game.comment) == (moves, "Solved!")
    assert (game.finish(), len(filed()), saved_moves("xcubes")) == ("", 2, [])


def test_the_second_plot_of_xcubes_is_of_moves(desktop):
    box = Category.of_box((3, 3, 1))
    add(*(entry(0, category=box, moves=moves) for moves in range(90, 30, -2)))
    rows = open_records(xcubes.start(desktop, (3, 3, 1))).look("movesplot").rows
    line = sorted((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == BLUE)
    assert line[-1][1] > line[0][1] + len(rows) // 4, "the moves fall"


def test_history_exports_each_game_and_all(desktop):
    def history(*options):
        done = desktop.run("xpygames", "history", *options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    game = start_xmines(desktop, "-username", "ann")
    game.press(*"lnnj")
    game.finish()
    game = xsweeper.start(desktop, *SURE_WIN, "-xrm", "*userName: =bob")
    game.click((0, 0))
    game.finish()
    game, deal = start_round(desktop, 1)
    game.click(deal.mines[0])
    game.finish()
    game, _, keys = start_working(desktop)
    game.press(*keys)
    game.finish()
    wanted = [
        {"number": 1, "result": "won", "moves": 4, "par": 3, "hints": 0, "player": "ann"},
        {"number": 2, "result": "won", "three_bv": 1, "zini": 1, "player": "=bob"},
        {"number": 3, "result": "lost", "attempts": 2, "columns": 9},
        {"number": 4, "result": "won", "moves": 2 + len(keys), "layers": 1, "player": "ann"},
    ]
    objects = json.loads(history("-game", "all", "-json"))
    rows = list(csv.DictReader(history("-game", "all", "-csv").splitlines()))
    lines = history("-game", "all").splitlines()
    for name, some, found, row, line in zip(GAMES, wanted, objects, rows, lines, strict=True):
        assert some.items() <= found.items() and found["game"] == name
        assert json.loads(history("-game", name, "-json")) == [found]
        [own_row] = csv.DictReader(history("-game", name, "-csv").splitlines())
        assert list(own_row) == list(found) and own_row.items() <= row.items()
        assert all(row[key] == str(value).replace("=", "'=") for key, value in some.items())
        assert line.split() == [name, *history("-game", name).split()]
    assert json.loads(history("-json")) == [objects[1]]


def test_the_player_is_named_in_every_export(desktop):
    game = xsweeper.start(desktop, *SURE_WIN, "-username", "Ann Lee")
    game.click((0, 0))
    game.choose("records", "evf")
    game.dialog("exportReplay").click("ok")
    assert game.finish() == ""
    with TtySweeper(desktop.home, *SURE_WIN, "-username", "Bob", XDG_DATA_HOME=None) as terminal:
        terminal.expect("3 mines")
        terminal.send("g")
        terminal.expect("Won")
        terminal.quit()
    assert desktop.run("xpygames", "convert", "last", "bob.rawvf").returncode == 0
    players = [clubs.read_replay(str(desktop.home / n)).player for n in ("game.evf", "bob.rawvf")]
    assert players == ["Ann Lee", "Bob"]
    assert '"Ann Lee"' in desktop.run("xpygames", "history", "-replay", 1).stdout


# A win while another program uses the history


def about_to_win(desktop, name):
    """The window, the keys that win, and what its status says once the game is filed."""
    if name == "xmines":
        return start_xmines(desktop), "nnn", "A record!"
    if name == "xcubes":
        game, _, keys = start_working(desktop)
        return game, keys, " by ann. Congratulations ann!!"
    if name == "xsweeper":
        game = xsweeper.start(desktop, *SURE_WIN, "-geometry", "700x300")
        game.point((0, 0))
        return game, ["Button1"], "A record!"
    game, deal = start_round(desktop, 1)
    game.point(deal.mines[0])
    return game, ["Button1"], "Boom!"


def status(game):
    return " ".join(game.value("message", "label").split())


@pytest.mark.parametrize("name", GAMES)
def test_a_held_lock_delays_only_the_filing(desktop, name):
    game, keys, praise = about_to_win(desktop, name)
    with locked():
        desktop.press(*keys)
        desktop.wait_for(lambda: "not saved yet" in status(game).lower(), "the complaint")
        desktop.wait_for(lambda: game.is_storing, "the next try")
        game.ping()
        assert game.is_storing, "the window answers while its thread waits for the lock"
        assert filed() == []
    desktop.wait_for(lambda: "saved" not in status(game) and praise in status(game), praise)
    assert "Traceback" not in game.finish()
    assert (len(filed(name)), saved_moves(name)) == (1, [])


@pytest.mark.parametrize("name", GAMES)
def test_an_open_reader_delays_nothing(desktop, store, name):
    add(entry())
    game, keys, praise = about_to_win(desktop, name)
    with closing(sqlite3.connect(store / "history.sqlite", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        assert reader.execute("SELECT count(*) FROM games").fetchone() == (1,)
        game.press(*keys)
        assert len(filed()) == 2
        desktop.wait_for(lambda: praise in status(game), praise)
        assert game.finish() == ""
