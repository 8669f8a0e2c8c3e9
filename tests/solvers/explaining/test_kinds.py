"""The kinds of proof."""

import random

import pytest

from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Rules
from xpygames.solvers.explaining.kinds import PROOF_KINDS, Knowledge, easiest_kind, kind_in_words
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import Position
from xpygames.solvers.search import finish


@pytest.mark.parametrize(
    ("rows", "mines", "kind"),
    [
        ("0. ..", 0, "one"),
        (".... 11.. ....", 3, "1-1"),
        ("... ... 121", 3, "1-2-1"),
        (".... .... 1221", 4, "1-2-2-1"),
        (".... .14. ....", 5, "pair"),
        ("1.. ... ...", 1, "total"),
        ("1.. ... ...", 2, None),
    ],
)
def test_the_easiest_kind(rows, mines, kind):
    assert easiest_kind(Position.parse(rows.replace(" ", "\n"), mines)) == kind


def test_the_findings_are_just_what_the_odds_prove_and_the_easiest_come_first():
    chance, grid, seen = random.Random(1), Grid(8, 8), set()
    for _ in range(60):
        mines = frozenset(chance.sample(range(64), 13))
        game = Rules("any").start(Board(grid, mines))
        while not game.outcome:
            position = Position.seen(game)
            odds, found = finish(analyse(position)), list(Knowledge(position).findings())
            assert sorted(each.cell for each in found if not each.is_mine) == odds.safe
            assert sorted(each.cell for each in found if each.is_mine) == odds.mined
            kinds = [each.kind for each in found]
            assert kinds == sorted(kinds, key=PROOF_KINDS.index)
            seen.update(kinds)
            free = [cell for cell in range(64) if cell not in mines and not game.is_open(cell)]
            for cell in odds.safe or [chance.choice(free)]:
                game.open(cell)
    assert seen == set(PROOF_KINDS)
    assert len(set(map(kind_in_words, seen))) == 8
