"""Every release must read what earlier ones wrote: add samples, and never change these."""

import shutil
from pathlib import Path

from tests.support.store import BOARD, game
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import Rules
from xpygames.store import boards, records, replays

V1 = Path(__file__).parent / "samples" / "v1"


def test_boards():
    assert boards.read_board(f"{V1}/board.txt") == boards.read_board(f"{V1}/board.mbf") == BOARD


def test_version_1(store):
    shutil.copytree(V1 / "sweeper", store / "sweeper")
    assert records.records_table().splitlines() == [
        "4x3, 3 mines (first click any, flagswin, safechord)",
        "  games 1, wins 0 (0%), streak 0, best streak 0",
        "",
        "4x3, 3 mines (first click safe)",
        "  games 3, wins 2 (66%), streak 2, best streak 2",
        "  1.     1.234 s   3BV 6     3BV/s 4.86    2026-12-25",
        "  2.     2.500 s   3BV 6     3BV/s 2.40    2026-12-25",
    ]
    assert records.best_replay(game().level, Rules()) == game(1234)
    assert replays.last_replay() == game(2500)
    assert replays.last_replay().end().outcome is Outcome.WON
    rules = Rules("opening", False, True, True)
    unfinished = game(700, moves=game().moves[:2], rules=rules, is_helped=True)
    assert replays.newest_unfinished()[1] == unfinished
    assert records.record_game(game(1233), Outcome.WON)
    assert "games 4, wins 3" in records.records_table()
