"""The controls of a mine game's replay, which also show the mouse track on its field."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from xpygames.play.session import Session
from xpygames.ui.field import Field
from xpygames.ui.replay.player import Player
from xpygames.ui.replay.trackview import TrackView
from xpygames.xaw.form import Form
from xpygames.xt.converters import INT, PIXEL
from xpygames.xt.resources import Resource


class FieldPlayer(Player):
    """A Player below a field of cells."""

    track_color = Resource("trackColor", "TrackColor", PIXEL, "#f0148c")
    track_time = Resource("trackTime", "TrackTime", INT, 1000, limits=(0, 60_000))

    def __init__(
        self, field: Field, session: Session[Any], show: Callable[[Iterable[int]], None]
    ) -> None:
        assert isinstance(field.parent, Form)
        self._field, self._mine_session = field, session
        self._track: TrackView | None = None
        super().__init__(field.parent, session, show)

    def follow(self) -> None:
        super().follow()
        self._show_track()

    def _show_track(self) -> None:
        playback = self._mine_session.playback
        track = playback.replay.track if playback and playback.has_moves_left else None
        if not (playback and track and self.track_time and self._field.window_id):
            self.drop_track()
            return
        self._track = self._track or TrackView(self._field, self.track_color)
        self._track.show(track, playback.milliseconds, self.track_time)

    def drop_track(self) -> None:
        """Remove the mouse track. Call this before the field's cells are replaced."""
        if self._track:
            self._track.destroy()
            self._track = None

    def lay_out(self) -> None:
        super().lay_out()
        if self._track:
            self._show_track()  # the cells may have another size
