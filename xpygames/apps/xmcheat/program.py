"""xmcheat's window, and its two ways of running without one."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from xpygames.apps.xmcheat.cheat import cheat
from xpygames.apps.xmcheat.outcome import Ending, StopError
from xpygames.apps.xmcheat.run import check_corner, run
from xpygames.apps.xmcheat.seat import Seat
from xpygames.messages import FatalError, printable, say, show, warn
from xpygames.sentences import sentence, with_stop
from xpygames.solvers.search import Search
from xpygames.ui.jobs import Job
from xpygames.ui.statusline import StatusLine
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xt.actions import action
from xpygames.xt.application import Application
from xpygames.xt.connection import ServerGone
from xpygames.xt.converters import BOOLEAN, INT, words
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.options import Option
from xpygames.xt.program import Program
from xpygames.xt.remote.screenreader import top_left_window
from xpygames.xt.resources import Resource

T = TypeVar("T")

_NOT_WON = 2


class XMCheat(Program):
    """The xmcheat command: buttons for Cheat and Solve, or one run with no window."""

    command = "xmcheat"
    class_name = "XMCheat"
    summary = "Play the xsweeper that is on the screen, by its secret or by reasoning."
    options = (
        Option("-cheat", ".runOnce", "", "clear the field once, with no window", "cheat"),
        Option("-solve", ".runOnce", "", "make the proven moves once, with no window", "solve"),
        Option("-guess", ".guess", "", "when nothing is proven, Solve takes the best guess"),
        Option("-noguess", ".guess", "", "it stops and points at it", "off"),
        Option("-delay", ".delay", "MS", "pause after each move"),
    )

    run_once = Resource("runOnce", "RunOnce", words("RunOnce", "none", "cheat", "solve"), "none")
    guess = Resource("guess", "Guess", BOOLEAN, False)
    delay = Resource("delay", "Delay", INT, 0, limits=(0, 60_000))

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        form = Form(self.shell, "form")
        Command(form, "cheat", lambda: self._play(cheat))
        Command(form, "solve", lambda: self._play(self._solve))
        Command(form, "quit", app.loop.stop)
        self._message = StatusLine(form, "message")
        self._job: Job | None = None
        self._search: Search[Any] | None = None
        self._is_playing = False

    def start(self) -> None:
        if self.run_once != "none":
            self._play(cheat if self.run_once == "cheat" else self._solve)
            return
        self._tell(sentence("botWelcome"))
        if top_left_window(self.app.connection):  # else spare the second connection
            self._begin(check_corner(self.app), self._complain)
        super().start()

    def finish(self) -> None:
        """End the run under way, which puts the pointer and the focus back."""
        if self._job and self._search:
            self._job.cancel()
            with suppress(ServerGone):
                self._search.close()

    def _begin(self, search: Search[T], done: Callable[[T], None]) -> None:
        self.finish()
        self._search, self._job = search, Job(self.app.loop, search, done)

    def _solve(self, seat: Seat) -> Search[Ending]:
        from xpygames.apps.xmcheat.solve import solve  # the solver is slow to load

        return solve(seat, self.guess, ("fixed", self._message.main_font.name), self.app.fonts)

    def _play(self, play: Callable[[Seat], Search[Ending]]) -> None:
        if not self._is_playing:
            self._is_playing = True
            if self.run_once == "none":
                self._tell(sentence("botPlaying"))
            search = run(self.app, play, play is cheat, self.delay / 1000, self._tell)
            self._begin(search, self._report)

    def _tell(self, text: str) -> None:
        if self.run_once != "none":
            say(text)
        else:
            self._message.say(printable(text))

    def _complain(self, problem: str) -> None:
        if problem:
            text = with_stop(problem[0].upper() + problem[1:])
            self._tell(text)
            if self._message.is_cut_short:
                warn(text)

    def _report(self, result: tuple[Ending, float] | StopError) -> None:
        self._is_playing = False
        if isinstance(result, StopError):
            if self.run_once != "none":
                raise FatalError(str(result))
            self._complain(str(result))
            return
        ending, seconds = result
        line = sentence("botResult", ending=with_stop(ending.sentence), seconds=f"{seconds:.3f}")
        if self.run_once != "none":
            show(printable(line))
            sys.exit(0 if ending.is_won else _NOT_WON)
        self._tell(line)

    @action("Cheat")
    def start_cheating(self, widget: Core, event: Event) -> None:
        self._play(cheat)

    @action("Solve")
    def start_solving(self, widget: Core, event: Event) -> None:
        self._play(self._solve)

    @action("Quit")
    def quit(self, widget: Core, event: Event) -> None:
        self.app.loop.stop()


def main() -> None:
    sys.exit(XMCheat.main())
