"""xmcheat's window, and its two ways of running without one."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from xpygames.apps.xmcheat.cheat import cheat
from xpygames.apps.xmcheat.outcome import Ending, StopError
from xpygames.apps.xmcheat.run import check_corner, run, run_on_any
from xpygames.apps.xmcheat.sweepertarget import SweeperTarget
from xpygames.messages import FatalError, excerpt, printable, say, show, warn
from xpygames.sentences import sentence, with_stop
from xpygames.solvers.search import Search
from xpygames.ui.jobs import Job
from xpygames.ui.statusline import StatusLine
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xt.actions import action
from xpygames.xt.application import Application
from xpygames.xt.connection import ServerGone
from xpygames.xt.converters import BOOLEAN, INT, OPTIONAL_INT, STRING, words
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.options import Option
from xpygames.xt.program import Program
from xpygames.xt.remote.screenreader import top_left_window
from xpygames.xt.resources import Resource

if TYPE_CHECKING:
    from xpygames.apps.xmcheat.othertarget import OtherTarget

T = TypeVar("T")

_NOT_WON = 2
_MOST_MINES = 1_000_000
_WINDOW_IDS = range(1, 1 << 29)


class XMCheat(Program):
    """The xmcheat command: buttons for Cheat and Solve, or one run with no window."""

    command = "xmcheat"
    class_name = "XMCheat"
    summary = "Play the minesweeper that is on the screen by reasoning, or xsweeper by its secret."
    options = (
        Option("-cheat", ".runOnce", "", "clear the field once, with no window", "cheat"),
        Option("-solve", ".runOnce", "", "make the proven moves once, with no window", "solve"),
        Option("-read", ".runOnce", "", "print the position, and touch nothing", "read"),
        Option("-window", ".window", "ID", "the game's window, instead of a click on it"),
        Option("-mines", ".mines", "N", "the number of mines, flagged or not"),
        Option("-guess", ".guess", "", "when nothing is proven, Solve takes the best guess"),
        Option("-noguess", ".guess", "", "it stops and points at it", "off"),
        Option("-delay", ".delay", "MS", "pause after each move"),
    )

    run_once = Resource(
        "runOnce", "RunOnce", words("RunOnce", "none", "cheat", "solve", "read"), "none"
    )
    game_window = Resource("window", "Window", STRING, "")
    mines = Resource("mines", "Mines", OPTIONAL_INT, None, limits=(0, _MOST_MINES))
    guess = Resource("guess", "Guess", BOOLEAN, False)
    delay = Resource("delay", "Delay", INT, 0, limits=(0, 60_000))

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        form = Form(self.shell, "form")
        Command(form, "cheat", self._cheat)
        Command(form, "solve", self._solve)
        Command(form, "quit", app.loop.stop)
        self._message = StatusLine(form, "message")
        self._job: Job | None = None
        self._search: Search[Any] | None = None
        self._is_playing = self._has_told_of_scores = False
        self._window = _window_id(self.game_window)

    def start(self) -> None:
        if self.run_once != "none":
            {"cheat": self._cheat, "solve": self._solve, "read": self._read}[self.run_once]()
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

    @property
    def _counter_fonts(self) -> tuple[str, str]:
        return "fixed", self._message.main_font.name

    def _cheat(self) -> None:
        self._play(run(self.app, cheat, self.delay / 1000, self._tell, self._window))

    def _solve(self) -> None:
        from xpygames.apps.xmcheat.solve import solve  # the solver is slow to load

        fonts = self._counter_fonts, self.app.fonts
        self._play_any(lambda target: solve(target, self.guess, *fonts, self.mines))

    def _read(self) -> None:
        from xpygames.apps.xmcheat.read import read

        def read_only(target: SweeperTarget | OtherTarget) -> Search[Ending]:
            target.may_move_pointer = False
            return read(target, self._counter_fonts, self.app.fonts, self.mines)

        self._play_any(read_only)

    def _play_any(self, play: Callable[[SweeperTarget | OtherTarget], Search[Ending]]) -> None:
        delay, notice = self.delay / 1000, self._tell_of_scores
        only_looks = self.run_once == "read"
        self._play(run_on_any(self.app, play, delay, self._tell, self._window, notice, only_looks))

    def _play(self, search: Search[tuple[Ending, float] | StopError]) -> None:
        if not self._is_playing:
            self._is_playing = True
            if self.run_once == "none":
                self._tell(sentence("botPlaying"))
            self._begin(search, self._report)

    def _tell_of_scores(self) -> None:
        if not self._has_told_of_scores:
            self._has_told_of_scores = True
            self._tell(sentence("mayCountInScores"))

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
        if self.run_once == "read":
            show(ending.sentence)
            sys.exit(0)
        line = sentence("botResult", ending=with_stop(ending.sentence), seconds=f"{seconds:.3f}")
        if self.run_once != "none":
            show(printable(line))
            sys.exit(0 if ending.is_won else _NOT_WON)
        self._tell(line)

    @action("Cheat")
    def start_cheating(self, widget: Core, event: Event) -> None:
        self._cheat()

    @action("Solve")
    def start_solving(self, widget: Core, event: Event) -> None:
        self._solve()

    @action("Quit")
    def quit(self, widget: Core, event: Event) -> None:
        self.app.loop.stop()


def _window_id(text: str) -> int:
    """0 for no text. Anything else that is no ID is fatal, or the bot would play another game."""
    if not (word := text.strip().lower()):
        return 0
    with suppress(ValueError):
        if (number := int(word, 16 if word.startswith("0x") else 10)) in _WINDOW_IDS:
            return number
    raise FatalError(sentence("badWindowId", text=excerpt(text)))


def main() -> None:
    sys.exit(XMCheat.main())
