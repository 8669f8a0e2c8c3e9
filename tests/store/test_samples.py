"""Every release must read what earlier ones wrote: add samples, and never change these."""

import re
import shutil
from pathlib import Path

from tests.support.store import BOARD, game
from xpygames.play.filing import open_store
from xpygames.play.stats.kinds import KINDS
from xpygames.play.stats.recordtables import cube_records, last_rounds, table_lines
from xpygames.play.stored import read_replay
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import CrossingRules
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move, Replay
from xpygames.rules.supermine import RoundSetup, Scenario, deal_round
from xpygames.rules.sweep import Rules
from xpygames.solvers.position import HIDDEN, Position
from xpygames.store import choice_path, history, historyreplays, records
from xpygames.store.choices import read_choice
from xpygames.store.formats import boards
from xpygames.store.history import Filter
from xpygames.store.unfinished import saved_games

V1 = Path(__file__).parent / "samples" / "v1"


def lay(store, *names):
    for name in names:
        shutil.copytree(V1 / name, store / name)
    open_store()


def table(name):
    """Leave out the lists that the released versions did not have."""
    text = "".join(f"{line.text}\n" for line in table_lines(name))
    return re.sub(r"  best (3BV/s|IOE)\n(  \d\. .*\n)+", "", text).splitlines()


def best_replay(name, replay):
    kind = KINDS[name]
    best = records.best(kind.category_of(replay.level, replay.rules), kind.rankings[0])
    return historyreplays.replay_of(best)


def last_replay(name):
    return historyreplays.replay_of(history.last_game(name))


def unfinished_game(name):
    ((file, saved),) = saved_games(name)
    return file.replay_in(saved)


def test_boards():
    assert (
        boards.read_deal(f"{V1}/board.txt").board
        == boards.read_deal(f"{V1}/board.mbf").board
        == BOARD
    )


def test_a_start_and_a_position():
    folder = V1.with_name("v2")
    assert boards.read_deal(f"{folder}/board-with-start.txt")[:2] == (BOARD, 8)
    position = Position.parse((folder / "position.mine").read_text(), None)
    assert position == Position(Grid(2, 4), 1, bytes([0, 0, 1, HIDDEN] * 2))


def test_version_1(store):
    lay(store, "sweeper")
    assert table("xsweeper") == [
        "4x3, 3 mines (first click any, flagswin, safechord)",
        "  games 1, wins 0 (0%), streak 0, best streak 0",
        "",
        "4x3, 3 mines (first click safe)",
        "  games 3, wins 2 (66%), streak 2, best streak 2",
        "  1.     1.234 s   3BV 6     3BV/s 4.86    2026-12-25",
        "  2.     2.500 s   3BV 6     3BV/s 2.40    2026-12-25",
    ]
    assert best_replay("xsweeper", game()) == game(1234)
    assert last_replay("xsweeper") == game(2500)
    assert last_replay("xsweeper").end().outcome is Outcome.WON
    rules = Rules("opening", False, True, True)
    unfinished = game(700, moves=game().moves[:2], rules=rules, is_helped=True)
    assert unfinished_game("xsweeper") == unfinished


def test_a_replay_with_help_that_was_recovered():
    opens = [Move(700 + 500 * n, "open", cell) for n, cell in enumerate((1, 2, 3, 7, 10))]
    expected = Replay(BOARD, Rules(), (*game().moves[:2], *opens), 2700, True, "hint", True)
    assert read_replay(f"{V1}/helped-recovered.json") == expected


def test_an_unfinished_round(store):
    lay(store, "supermine")
    board = deal_round(Scenario(2, 35, 240, 1), Chance(1)).board
    moves = (Move(1000, "open", 0), Move(1500, "mark", 34))
    expected = Replay(board, RoundSetup(34, 240), moves, 2000, False)
    assert unfinished_game("xsupermine") == expected


def crossing(mines, moves, *standing):
    board, moves = Board(Grid(5, 6), frozenset(mines)), tuple(Move(*move) for move in moves)
    return Replay(board, CrossingRules(False), moves, moves[-1].milliseconds, *standing)


def test_crossings(store):
    lay(store, "crossing")
    win = "  1.   +0    5 moves  par 5       2.000 s  2026-12-25"
    assert table("xmines") == [
        "6x5, 4 mines (before stars)",
        "  games 2, wins 1 (50%), streak 0, best streak 1",
        *("  fewest moves over par", win, "  best times", win),
    ]
    steps = [(500 * n, "step", cell) for n, cell in enumerate((1, 8, 15, 22, 29))]
    best = crossing({5, 9, 12, 17}, [(0, "mined", 5), *steps], False)
    assert best_replay("xmines", best) == best
    last = crossing({9, 14, 22, 26}, [(0, "walk", 0), (500, "step", 9)], False)
    assert last_replay("xmines") == last
    assert (best.end().outcome, last.end().outcome) == (Outcome.WON, Outcome.LOST)
    moves = [(0, "step", 1), (500, "mined", 9), (1000, "safe", 22), (1500, "hint", 8)]
    assert unfinished_game("xmines") == crossing({9, 18, 19, 25}, moves, True, "hint")


def test_a_replay_by_the_clubs_rules_with_a_track():
    events = [(0, "lc", 36, 12), (0, "lr", 36, 12), (250, "mv", -7, 300), (900, "rc", 12, 12)]
    moves = (Move(0, "open", 1), Move(900, "mark", 0))
    rules = Rules("any", flags_stop_flood=True)
    expected = Replay(BOARD, rules, moves, 900, False, track=(tuple(events), 24, False))
    assert read_replay(f"{V1.parent}/v2/club-rules-and-track.json") == expected


def test_a_history_of_version_2_and_saved_games_of_version_1(store):
    shutil.copytree(V1.with_name("v3"), store)
    open_store()
    games = history.newest(Filter())[::-1]
    assert [(each.number, each.category.game, each.result, each.help) for each in games[:3]] == [
        (1, "xsweeper", "won", ""),
        (2, "xsweeper", "abandoned", "hint"),
        (3, "xmines", "won", ""),
    ]
    assert [each.category.game for each in games[3:]] == ["xsupermine", "xcubes", "xsweeper"]
    assert {each.player for each in games} == {"ann"}
    replays = list(map(historyreplays.replay_of, games))
    assert (replays[0], replays[5]) == (game(1234), game(1100))
    assert games[5].ended == "2026-12-29 11:00:00"
    assert records.tables("xsweeper", ())[0].tally == (5, 4, 4, 4)
    assert unfinished_game("xsweeper") == game(700, moves=game().moves[:2])


def test_cubes_rounds_a_choice_and_a_history_of_version_1(store):
    shutil.copytree(V1 / "choice", store / "sweeper")
    shutil.copy(V1 / "history.sqlite", store / "sweeper")
    shutil.copy(V1 / "rounds.json", store)
    lay(store, "cubes")
    holders = [(box, best.moves, best.player) for box, best in cube_records()]
    assert holders == [((4, 2, 1), 23, "alice"), ((3, 3, 3), 157, "Zoë")]
    rounds = [(each.category.mines, each.moves, each.milliseconds) for each in last_rounds()]
    assert rounds == [(40, 61, 212_000), (10, 3, 180_000)]
    assert read_choice(choice_path("xsweeper")) == ((Grid(7, 12), 13), True, None)
    assert unfinished_game("xcubes")[1:] == ("hint", True, False, None)
    games = history.newest(Filter("xsweeper"))
    assert [(each.number, each.milliseconds, each.origin) for each in games] == [
        (4, 700, "upgraded"),
        (3, 1000, "upgraded"),
        (2, 1234, "carried"),
        (1, 2500, "carried"),
    ]
    assert historyreplays.replay_of(games[2]) == game(1234)
