"""The figures of a replay of minesweeper at the moment that is shown."""

from __future__ import annotations

from bisect import bisect_right

from xpygames.play.replay.playback import Playback
from xpygames.play.stats.statistics import Statistics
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


def _ratio(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"
