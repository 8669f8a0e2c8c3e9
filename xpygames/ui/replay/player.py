"""The controls of a replay, which show below the game only while there is one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from xpygames.play.replay.steering import ORDERS, Watcher, steer
from xpygames.play.replay.timeline import Timeline
from xpygames.sentences import sentence
from xpygames.ui.statusline import StatusLine
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form, constraints_of
from xpygames.xaw.label import Label
from xpygames.xaw.scrollbar import Scrollbar
from xpygames.xt.actions import ActionError, action
from xpygames.xt.events import Event
from xpygames.xt.loop import Timer

_FRAME_SECONDS = 1 / 60


class Player(Form):
    """Buttons, a bar and figures. Its accelerators give it keys for as long as it shows."""

    def __init__(
        self,
        form: Form,
        session: Watcher,
        show: Callable[[Iterable[int]], None],
    ) -> None:
        """`show` paints the cells that have changed, and then calls follow()."""
        super().__init__(form, "player")
        self._form, self._session, self._show = form, session, show
        self.is_managed = False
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
        """Show, hide or update the controls, to match the session."""
        playback = self._session.playback
        if self.is_managed != (playback is not None):
            if "from_vert" not in constraints_of(self).given and playback:
                constraints_of(self).from_vert = self._form.lowest_child().name
            self._form.manage(self, playback is not None)
        if self._frame:
            self._frame.cancel()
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

    def _seek(self, playback: Timeline, share: float) -> None:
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
