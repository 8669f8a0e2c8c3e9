"""The figures of minesweeper at one moment: of a replay, or of the game in play."""

from __future__ import annotations

from bisect import bisect_right

from xpygames.play.replay.playback import Playback
from xpygames.play.stats.statistics import Statistics
from xpygames.rules.board import MINE, Flood
from xpygames.rules.sweep import Sweep
from xpygames.sentences import sentence


class LiveFigures(Statistics):
    """Figures whose 3BV, time and clicks follow a playback. The track is played only once."""

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback.replay)
        self.playback = playback
        events = self._clicks.track.events
        self._click_times = [events[click.event].milliseconds for click in self._clicks.counted]
        self._place = len(self.replay.moves)

    def describe(self, shown: bytearray) -> str:
        """`shown` is the field at the playback's place."""
        playback, place = self.playback, self.playback.place
        if place != self._place:
            self._place = place
            self._count_three_bv(shown)
        self.milliseconds = playback.shown_milliseconds
        # A pause may lie just before a move, at that move's own time.
        last_move = self.replay.moves[place - 1].milliseconds if place else -1
        self.clicks = bisect_right(self._click_times, max(last_move, playback.milliseconds - 1))
        return sentence(
            "replayFigures",
            solved=self.solved,
            threeBV=self.three_bv,
            speed=_ratio(self.speed),
            efficiency=_ratio(self.efficiency),
        )


def figures_in_play(game: Sweep, clicks: int, milliseconds: int) -> str:
    """Word the figures so far, from what the player sees alone, so that they are no help.

    A number counts toward the 3BV until an opening reaches it.
    """
    rest, flood = bytearray(game.shown), Flood(game.grid, bytes(game.shown))
    solved = cell = 0
    while (cell := flood.next_zero(cell)) >= 0:
        solved += 1
        for start, end in flood.spread(cell):
            rest[start:end] = bytes(end - start)
    solved += sum(map(rest.count, range(1, MINE)))
    speed = _ratio(1000 * solved / milliseconds if milliseconds >= 1000 else None)
    return sentence("liveFigures", solved=solved, speed=speed, efficiency=_ratio(solved / clicks))


def _ratio(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"
