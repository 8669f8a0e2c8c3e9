"""The plot of a player's progress."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from xpygames.sentences import sentence
from xpygames.xaw.parts.withfont import WithFontSet
from xpygames.xaw.simple import Simple
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.converters import PIXEL
from xpygames.xt.core import Size
from xpygames.xt.resources import Resource

MEAN_OF = 10

_LINES_HIGH = 8
_SLOWEST_SHARE = 50
"""One win in so many may lie above the scale, lest a game left running flatten all the others."""


class Plot(Simple, WithFontSet):
    """A dot for the score of each win, from left to right, and a line for their running mean."""

    class_name = "Plot"

    line_color = Resource("lineColor", "LineColor", PIXEL, "#1c5fd0")

    _title = ""
    _scores: Sequence[int] = ()
    _means: Sequence[float | None] = ()
    _is_timed = True

    def preferred_size(self) -> Size:
        return self.wanted_size[0] or 1, self.wanted_size[1] or _LINES_HIGH * self.font_for().height

    def show(
        self,
        title: str,
        scores: Sequence[int],
        is_timed: bool = True,
        means: Sequence[float | None] = (),
    ) -> None:
        """Plot milliseconds, or else counts of moves. `means` replace the running mean."""
        runs = (scores[max(0, end - MEAN_OF) : end] for end in range(1, len(scores) + 1))
        self._means = means or [sum(run) / len(run) for run in runs]
        self._title, self._scores, self._is_timed = title, scores, is_timed
        self.redraw()

    def draw(self) -> None:
        self.draw_display_list()
        canvas, window, ink, scores = self.app.canvas, self.window_id, self.ink(), self._scores
        font, unit = self.font_for(self._title), self.app.scaled(1)
        margin = 4 * unit
        canvas.text(window, ink, font, margin, margin + font.ascent, self._title)
        if len(scores) < 2:
            return
        low, high = min(scores), sorted(scores)[-1 - len(scores) // _SLOWEST_SHARE]
        high = max(high, low + (200 if self._is_timed else 2))
        marks = {
            each: sentence("secondsColumn", seconds=f"{each / 1000:.1f}")
            if self._is_timed
            else sentence("cubeMoves", moves=each)
            for each in (low, (low + high) // 2, high)
        }
        left, top = 3 * margin + max(map(font.width, marks.values())), margin + 2 * font.height
        width, height = self.width - left - 2 * margin, self.height - top - font.height
        if min(width, height) < font.height:
            return

        def place(number: int, score: float) -> tuple[int, int]:
            share = min(1, max(0, high - score) / (high - low))
            return left + width * number // (len(scores) - 1), top + round(height * share)

        for score, text in marks.items():
            y, x = place(0, score)[1], left - 2 * margin - font.width(text)
            canvas.fill(window, ink.mix(self.ground(), 0.8), [(left, y, width, unit)])
            canvas.text(window, ink, font, x, y + font.ascent - font.height // 2, text)
        dots = (place(number, score) for number, score in enumerate(scores))
        squares = [(x - unit, y - unit, 3 * unit, 3 * unit) for x, y in dots]
        canvas.fill(window, ink.mix(self.ground(), 0.4), squares)
        means = [place(at, mean) for at, mean in enumerate(self._means) if mean is not None]
        color = self.line_color
        if "line_color" not in self.chosen:
            color = color.readable_on(self.ground())
        canvas.fill(window, color, list(_line_through(means, 2 * unit)))


def _line_through(points: Sequence[tuple[int, int]], thickness: int) -> Iterator[Rectangle]:
    """An upright stroke for each column of pixels. The points go from left to right."""
    for (x1, y1), (x2, y2) in pairwise(points):
        steps = max(1, x2 - x1)
        for step in range(steps):
            upper, lower = sorted(y1 + (y2 - y1) * each // steps for each in (step, step + 1))
            yield x1 + step, upper - thickness // 2, thickness, lower - upper + thickness
