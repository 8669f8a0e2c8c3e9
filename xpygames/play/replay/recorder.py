"""The track of a game in progress, which stays small however long the game lasts."""

from __future__ import annotations

from xpygames.rules.mouse import MouseEvent, Track

MOST_EVENTS = 30_000
STEP_MILLISECONDS = 10
"""Of the pointer's moves within one step, only the last is kept."""


class Recorder:
    """Collects mouse events. A full track loses every other move of the pointer."""

    def __init__(self, track: Track | None = None) -> None:
        """`track` is that of the game so far."""
        self._track = track or Track(())
        self._events = list(self._track.events)
        self._step = STEP_MILLISECONDS

    @property
    def track(self) -> Track | None:
        return self._track._replace(events=tuple(self._events)) if self._events else None

    def add(
        self, milliseconds: int, kind: str, column: float, row: float, left_chords: bool = True
    ) -> None:
        """The place is in cells from the field's corner, so the window's size does not matter."""
        events, size = self._events, self._track.cell_size
        x, y = int(column * size // 1), int(row * size // 1)
        if events:
            last = events[-1]
            milliseconds = max(milliseconds, last.milliseconds)
            if kind == "mv" and (x, y) == (last.x, last.y):
                return
            is_same_step = milliseconds // self._step == last.milliseconds // self._step
            if kind == last.kind == "mv" and is_same_step:
                events.pop()
        else:
            self._track = self._track._replace(left_chords=left_chords)
        events.append(MouseEvent(milliseconds, kind, x, y))
        # Thinning takes milliseconds, so it is a move's job. Clicks leave it only if none comes.
        if len(events) > MOST_EVENTS - (100 if kind == "mv" else 0):
            self._thin()

    def _thin(self) -> None:
        self._step *= 2
        kept = [each for at, each in enumerate(self._events) if at % 2 or each.kind != "mv"]
        if len(kept) > MOST_EVENTS * 3 // 4:  # mostly clicks, which the log of moves has too
            kept = [each._replace(kind="mv") for each in kept[:: len(kept) * 2 // MOST_EVENTS + 1]]
        self._events = kept
