"""The figures of a game of minesweeper, as the clubs define them. See xsweeper(6)."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise, starmap
from math import dist

from xpygames.rules.board import MINE, Flood
from xpygames.rules.mouse import CELL_SIZE
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Rules
from xpygames.rules.tracks import clicks_of
from xpygames.solvers.search import Search, finish
from xpygames.solvers.zini import zini

_NOT_A_NUMBER = bytes(not 0 < value < MINE for value in range(256))


class Statistics:
    """The figures of a replay at its end. A ratio is None if it would divide by zero.

    Islands, path and ZiNi are only worked out when they are asked for.
    """

    def __init__(self, replay: Replay[Rules]) -> None:
        self.replay = replay
        self._clicks = clicks_of(replay)
        game, counted = self._clicks.game, self._clicks.counted
        self.outcome = game.outcome
        self.milliseconds = replay.milliseconds
        self.clicks = len(counted)
        kinds = [click.kind for click in counted]
        self.left, self.right, self.double = map(kinds.count, ("open", "mark", "chord"))
        effective = [click.kind for click in counted if click.is_effective]
        self.effective = len(effective)
        self.is_flagless = "mark" not in effective
        """What the clubs call NF: no mine was ever flagged."""
        self.flags = self._clicks.flag_count
        self._zini: int | None = None
        self._count_three_bv(game.shown)

    def _count_three_bv(self, shown: bytearray) -> None:
        numbers = self.replay.board.numbers()
        flood, cell = Flood(self.replay.board.grid, numbers), 0
        lone, open_lone = bytearray(numbers), bytearray(shown)
        self.openings = solved_openings = 0
        while (cell := flood.next_zero(cell)) >= 0:
            is_solved = True
            for start, end in flood.spread(cell):
                lone[start:end] = open_lone[start:end] = bytes(end - start)
                is_solved = is_solved and shown.count(0, start, end) == numbers.count(0, start, end)
            self.openings += 1
            solved_openings += is_solved
        self._lone_as_zeros = bytes(lone.translate(_NOT_A_NUMBER))
        self.three_bv = self.openings + self._lone_as_zeros.count(0)
        self.solved = solved_openings + open_lone.translate(_NOT_A_NUMBER).count(0)
        """The part of the 3BV that is open."""

    @property
    def speed(self) -> float | None:
        """3BV a second."""
        return self.solved * 1000 / self.milliseconds if self.milliseconds else None

    @property
    def estimated_seconds(self) -> float | None:
        """What the whole board would take at this speed."""
        return self.milliseconds / 1000 * self.three_bv / self.solved if self.solved else None

    @property
    def efficiency(self) -> float | None:
        """What the clubs call IOE."""
        return self.solved / self.clicks if self.clicks else None

    @cached_property
    def islands(self) -> int:
        """Groups of numbers that touch no zero."""
        flood, cell, count = Flood(self.replay.board.grid, self._lone_as_zeros), 0, 0
        while (cell := flood.next_zero(cell)) >= 0:
            count += 1
            for _ in flood.spread(cell):
                pass
        return count

    @cached_property
    def path(self) -> float:
        """How far the pointer went inside the field, in pixels of the clubs' usual cells."""
        clicks = self._clicks
        if clicks.start is None:
            return 0.0
        (rows, columns), size = self.replay.board.grid, clicks.track.cell_size
        places = [
            (x, y)
            for _, kind, x, y in clicks.track.events[clicks.start : clicks.length]
            if 0 <= x < columns * size and 0 <= y < rows * size and kind != "mt"
        ]
        return sum(starmap(dist, pairwise(places))) * CELL_SIZE / size

    def find_zini(self) -> Search[int]:
        """A million cells take many seconds, so a window runs this between events."""
        if self._zini is None:
            self._zini = yield from zini(self.replay.board)
        return self._zini

    def as_json(self) -> dict[str, object]:
        """What `xpygames stats -json` prints. It waits for ZiNi."""
        (rows, columns), mines = self.replay.level
        return {
            "rows": rows,
            "columns": columns,
            "mines": mines,
            "won": self.outcome is Outcome.WON,
            "time_ms": self.milliseconds,
            "bbbv": self.three_bv,
            "bbbv_solved": self.solved,
            "left": self.left,
            "right": self.right,
            "double": self.double,
            "effective": self.effective,
            "flags": self.flags,
            "openings": self.openings,
            "islands": self.islands,
            "zini": finish(self.find_zini()),
            "path": round(self.path, 3),
        }
