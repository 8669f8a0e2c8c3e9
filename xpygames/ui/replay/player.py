"""The controls of a replay, which show below the field only while there is one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from xpygames.play.replay.playback import Playback
from xpygames.play.replay.steering import ORDERS, steer
from xpygames.play.session import Session
from xpygames.sentences import sentence
from xpygames.ui.field import Field
from xpygames.ui.replay.trackview import TrackView
from xpygames.ui.statusline import StatusLine
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form, constraints_of
from xpygames.xaw.label import Label
from xpygames.xaw.scrollbar import Scrollbar
from xpygames.xt.actions import ActionError, action
from xpygames.xt.converters import INT, PIXEL
from xpygames.xt.events import Event
from xpygames.xt.loop import Timer
from xpygames.xt.resources import Resource

_FRAME_SECONDS = 1 / 60


class Player(Form):
    """Buttons, a bar and figures. Its accelerators give it keys for as long as it shows."""

    track_color = Resource("trackColor", "TrackColor", PIXEL, "#f0148c")
    track_time = Resource("trackTime", "TrackTime", INT, 1000, limits=(0, 60_000))

    def __init__(
        self, field: Field, session: Session[Any], show: Callable[[Iterable[int]], None]
    ) -> None:
        """`show` paints the cells that have changed, and then calls follow()."""
        assert isinstance(field.parent, Form)
        super().__init__(field.parent, "player")
        self._form, self._field, self._session, self._show = field.parent, field, session, show
        self.is_managed = False
        self._track: TrackView | None = None
        self._frame: Timer | None = None
        self._drag: Timer | None = None
        Command(self, "stepback", partial(self._steer, "back"))
        self._run_button = Command(self, "run", partial(self._steer, "pause"))
        Command(self, "stepforward", partial(self._steer, "forward"))
        Command(self, "slower", partial(self._steer, "slower"))
        self._speed = Label(self, "speed")
        Command(self, "faster", partial(self._steer, "faster"))
        Command(self, "playon", partial(self._steer, "play-on"))
        Command(self, "previousguess", partial(self._steer, "previous-guess"))
        Command(self, "nextguess", partial(self._steer, "next-guess"))
        Command(self, "leave", partial(self._steer, "leave"))
        self._bar = Scrollbar(self, "place", self._scroll, self._jump)
        self._figures = StatusLine(self, "figures")
        self._origin = Label(self, "played")
        _make_room(self._origin, "0000-00-00 00:00")
        _make_room(self._run_button, sentence("runReplay"), sentence("pauseReplay"))
        _make_room(self._speed, sentence("replaySpeed", speed="0.25"))

    # Showing

    def follow(self) -> None:
        """Show, hide or update the controls and the mouse track, to match the session."""
        playback = self._session.playback
        if self.is_managed != (playback is not None):
            if "from_vert" not in constraints_of(self).given and playback:
                constraints_of(self).from_vert = self._form.lowest_child().name
            self._form.manage(self, playback is not None)
        if self._frame:
            self._frame.cancel()
        self._show_track()
        if playback is None:
            return
        name = sentence("pauseReplay") if playback.is_running else sentence("runReplay")
        self._run_button.set_values(label=name)
        self._speed.set_values(label=playback.describe_speed())
        self._origin.set_values(label=playback.describe_origin() or " ")
        self._bar.set_thumb(playback.share)
        self._figures.say(*self._session.replay_figures())
        if playback.is_running:
            self._frame = self.app.loop.call_later(_FRAME_SECONDS, self.follow)

    def _show_track(self) -> None:
        playback = self._session.playback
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

    # Input

    def _steer(self, order: str) -> None:
        self._show(steer(self._session, order))

    def _scroll(self, pixels: int) -> None:
        self._steer("back" if pixels < 0 else "forward")

    def _jump(self, share: float) -> None:
        """Seek to where the bar was dragged, skipping all queued motions but the last."""
        if self._drag:
            self._drag.cancel()
        if playback := self._session.playback:
            self._drag = self.app.loop.call_later(0, partial(self._seek, playback, share))

    def _seek(self, playback: Playback, share: float) -> None:
        if playback is self._session.playback:
            playback.pause()
            self._show(playback.seek_share(share))

    @action("Replay")
    def replay(self, event: Event, order: str) -> None:
        if order.lower() not in ORDERS:
            raise ActionError(f"the order is one of {', '.join(ORDERS)}")
        self._steer(order.lower())


def _make_room(label: Label, *texts: str) -> None:
    """Size a label for the widest text, so that a change of text moves nothing."""
    label.set_values(label=max(texts, key=lambda text: label.font_for(text).width(text)))
    label.resize = False
    for attribute in ("label", "resize"):
        label.overrule(attribute, "the program writes the text, from its sentences")
