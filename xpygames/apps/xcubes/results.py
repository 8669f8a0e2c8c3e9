"""The lines below the puzzle: the clock, what a solve came to, and the averages."""

from __future__ import annotations

from collections.abc import Iterator

from xpygames.play.cubes.session import TICK_MILLISECONDS, CubeSession
from xpygames.play.cubes.words import average_text, route_text, solve_text, tables_text
from xpygames.sentences import sentence
from xpygames.ui.statusline import StatusLine

_MOST_LINES = 6


class Results(StatusLine):
    """It starts low, and grows when it has more to say. During a replay it shows the review."""

    line_count = 2

    def follow(self, game: CubeSession) -> None:
        sentences = list(filter(None, self._lines(game)))
        needed = sum(len(self._wrap(each)) for each in sentences) if self.width else len(sentences)
        if (more := min(needed, _MOST_LINES) - self.line_count) > 0:
            self.line_count += more
            width, height = self.wanted_size
            with self.shell.refitting():
                self.wanted_size = (width, height + more * self.font_for().height)
        self.say(*sentences)

    def _arrange(self, *sentences: str) -> str:
        """Fill up with blank lines, so that the clock stays at the top."""
        text = super()._arrange(*sentences)
        return text + "\n " * (self.line_count - 1 - text.count("\n"))

    def _lines(self, game: CubeSession) -> Iterator[str]:
        attempt, built = game.attempt, game.routes.built
        news = "" if built is None else tables_text(built)
        if game.playback:
            yield solve_text(game.playback.replay)
            yield from game.playback.describe_review(_MOST_LINES - 2, news)
            return
        if attempt.solution:
            yield solve_text(attempt.solution)
            if route := attempt.best_route:
                moves = min(len(route.directions), len(attempt.solution.puzzle.moves))
                yield route_text(moves, route.is_shortest)
            else:
                yield news or sentence("seekingSolution")
            yield game.time_remark
        else:
            ticked = attempt.milliseconds - attempt.milliseconds % TICK_MILLISECONDS
            clock = sentence("secondsColumn", seconds=f"{ticked / 1000:.1f}")
            no_clock = sentence("noClock") if attempt.is_set else sentence("clockAwaitsScramble")
            yield no_clock if attempt.times is None else clock
            yield news
        yield from map(average_text, game.averages)
