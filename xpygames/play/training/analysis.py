"""The proofs that a player met in one game: how long each took, and where one was missed."""

from __future__ import annotations

import struct
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from statistics import median
from typing import Any, NamedTuple, Self

from xpygames.play.coach.review import HESITATIONS, hesitation_limit
from xpygames.play.coach.risks import position_of
from xpygames.play.coach.scene import crossing_scene
from xpygames.rules.crossing import Crossing, Mark
from xpygames.rules.replay import Replay
from xpygames.solvers.budget import TooHardError
from xpygames.solvers.explaining.kinds import PROOF_KINDS, Finding, Knowledge
from xpygames.solvers.position import Position
from xpygames.solvers.search import Search

METHOD = 1
"""Raise it when the analysis changes, and every game is analysed again."""
EVENTS = ("found", "hesitation", "blunder", "guess", "fatalBlunder", "fatalGuess")
"""A hesitation repeats a move that was found. A guess is a needless one."""

_ABSENCE = 60_000
"""After this many milliseconds the player was away, not thinking."""
_QUICKEST_HAND = 40
"""No person keeps up a move in fewer milliseconds."""
_TIMED_SINGLES = 30
"""Most moves take one number, and a sample of their times is enough."""
_GLANCE = 3
"""What the same kind proves within this many cells was seen with the first of them."""
_MOST_CELLS = 40_000
_COUNTS, _ENCOUNTER = struct.Struct(f"<{len(PROOF_KINDS)}I"), struct.Struct("<IBBBH")


class Encounter(NamedTuple):
    """One move, and the proof that it used or missed."""

    place: int
    """Its index in the replay's moves."""
    kind: str
    event: str
    way: int
    """How far from the move before: 0 up to one cell, and one more for each doubling."""
    milliseconds: int
    """Since the move before."""


class Analysis(NamedTuple):
    """What one game shows of its player."""

    met: Counter[str]
    encounters: list[Encounter]

    def pack(self) -> bytes:
        return _COUNTS.pack(*(self.met[kind] for kind in PROOF_KINDS)) + b"".join(
            _ENCOUNTER.pack(place, PROOF_KINDS.index(kind), EVENTS.index(event), way, time)
            for place, kind, event, way, time in self.encounters
        )

    @classmethod
    def unpack(cls, data: bytes) -> Self | None:
        """Read what `pack` made, or return None."""
        with suppress(struct.error, IndexError):
            met = Counter(dict(zip(PROOF_KINDS, _COUNTS.unpack_from(data), strict=True)))
            encounters = [
                Encounter(place, PROOF_KINDS[kind], EVENTS[event], way, time)
                for place, kind, event, way, time in _ENCOUNTER.iter_unpack(data[_COUNTS.size :])
            ]
            return cls(met, encounters)
        return None


def analyse_game(replay: Replay[Any]) -> Search[Analysis]:
    """Follow a game of xmines or minesweeper. A machine's game, or a huge one, shows nothing."""
    grid, encounters = replay.board.grid, list[Encounter]()
    if grid.size > _MOST_CELLS:
        return Analysis(Counter(), [])
    onlooker, last_time, last_cell = _Onlooker(replay.start()), 0, 0
    for place, (time, move, cell) in enumerate(replay.moves):
        if verdict := (yield from onlooker.follow(move, cell)):
            way = max(onlooker.distance(cell, last_cell) - 1, 0).bit_length()
            encounters.append(Encounter(place, *verdict, way, _within(time - last_time)))
        if onlooker.has_acted:  # walking on known ground, or an idle click, is part of the search
            last_time, last_cell = time, onlooker.game.man if move == "walk" else cell
        yield
    if encounters and median(each.milliseconds for each in encounters) < _QUICKEST_HAND:
        encounters = []
    return Analysis(Counter(each.kind for each in encounters), _worth_keeping(encounters))


def _within(milliseconds: int) -> int:
    return min(max(milliseconds, 0), _ABSENCE)


def _worth_keeping(encounters: list[Encounter]) -> list[Encounter]:
    slips = [each for each in encounters if each.event != "found"]
    timed = [each for each in encounters if each.event == "found" and each.milliseconds < _ABSENCE]
    singles = [each for each in timed if each.kind == "one"]
    limit = hesitation_limit([each.milliseconds for each in timed])
    slowest = sorted(timed, key=lambda each: -each.milliseconds)[:HESITATIONS]
    return [
        *singles[:: 1 + len(singles) // _TIMED_SINGLES],
        *(each for each in timed if each.kind != "one"),
        *(each._replace(event="hesitation") for each in slowest if each.milliseconds >= limit),
        *slips,
    ]


class _Onlooker:
    """Plays the moves, and keeps track of what the player has worked out."""

    def __init__(self, game: Any) -> None:
        self.game, self.has_acted = game, False
        self._is_crossing = isinstance(game, Crossing)
        start = position_of(crossing_scene(game)) if self._is_crossing else Position.seen(game)
        self._knowledge, self._grid = Knowledge(start), start.grid
        self._seen = dict.fromkeys(start.safe, "")
        """Cells that take no more thought, each with the kind that proved it, if any did."""

    def distance(self, cell: int, other: int) -> int:
        places = zip(self._grid.place_of(cell), self._grid.place_of(other), strict=True)
        return max(abs(here - there) for here, there in places)

    def follow(self, move: str, cell: int) -> Search[tuple[str, str] | None]:
        """Make a move. Return its kind and event, unless it tells nothing of the player."""
        game, knowledge, verdict = self.game, self._knowledge, None
        for given in game.given_cells:
            knowledge.decide(given, False)
            self._seen[given] = ""
        knowledge.settle()
        if at_risk := game.cells_at_risk(move, cell):
            with suppress(TooHardError):
                verdict = yield from self._judge_opening(at_risk)
        changed = list(game.play(move, cell))
        if game.fatal_cell is not None:
            return verdict and (verdict[0], f"fatal{verdict[1].title()}")
        opened = [(each, self._number(each)) for each in changed if self._is_newly_open(each)]
        knowledge.open(opened)
        is_marking = bool(changed) and move in game.marking_kinds
        self.has_acted = bool(opened) or is_marking
        if is_marking and move != "hint" and (is_mine := self._mark_on(cell)) is not None:
            with suppress(TooHardError):
                verdict = yield from self._judge_mark(cell, is_mine)
        return verdict

    def _is_newly_open(self, cell: int) -> bool:
        is_open = cell in self.game.visited if self._is_crossing else self.game.is_open(cell)
        return is_open and not self._knowledge.is_open(cell)

    def _number(self, cell: int) -> int:
        return int(self.game.mines_near(cell) if self._is_crossing else self.game.shown[cell])

    def _mark_on(self, cell: int) -> bool | None:
        if self._is_crossing:
            return self.game.marks[cell] is Mark.MINED if cell in self.game.marks else None
        return True if cell in self.game.flags else None

    def _judge_mark(self, cell: int, is_mine: bool) -> Search[tuple[str, str] | None]:
        found = yield from self._findings_up_to([cell])
        is_proven = cell in found and found[cell].is_mine == is_mine
        return self._credit([cell], found) if is_proven else None

    def _judge_opening(self, cells: list[int]) -> Search[tuple[str, str] | None]:
        found = yield from self._findings_up_to(cells)
        if mines := [found[cell].kind for cell in cells if cell in found and found[cell].is_mine]:
            return min(mines, key=PROOF_KINDS.index), "blunder"
        if all(cell in found for cell in cells):
            return self._credit(cells, found)
        waiting = (*self._decided(self._knowledge.decided), *found.values())
        kinds = [each.kind for each in waiting if each.kind and self._is_safe_move(each)]
        return (min(kinds, key=PROOF_KINDS.index), "guess") if kinds else None

    def _is_safe_move(self, finding: Finding) -> bool:
        around = self._grid.neighbours(finding.cell)
        is_in_reach = not self._is_crossing or any(map(self._knowledge.is_open, around))
        return is_in_reach and not finding.is_mine

    def _decided(self, cells: Iterable[int]) -> list[Finding]:
        decided = self._knowledge.decided
        return [Finding(c, decided[c], self._seen.get(c, "one")) for c in cells if c in decided]

    def _findings_up_to(self, cells: Collection[int]) -> Search[dict[int, Finding]]:
        """Work out no more than it takes to decide these cells."""
        found = {each.cell: each for each in self._decided(cells)}
        if not (missing := set(cells) - found.keys()):
            return found
        kind = ""
        for finding in self._knowledge.search():
            if finding is None:
                if not missing:
                    break
                yield
            elif missing or finding.kind == kind:
                found[finding.cell], kind = finding, finding.kind
                missing.discard(finding.cell)
            else:
                break
        return found

    def _credit(self, cells: list[int], found: dict[int, Finding]) -> tuple[str, str] | None:
        if not (fresh := [found[cell] for cell in cells if cell not in self._seen]):
            return None
        cell, _, kind = max(fresh, key=lambda each: PROOF_KINDS.index(each.kind))
        for each in found.values():
            if each.kind == kind and self.distance(each.cell, cell) <= _GLANCE:
                self._knowledge.decide(each.cell, each.is_mine)
                self._seen.setdefault(each.cell, kind)
        return kind, "found"
