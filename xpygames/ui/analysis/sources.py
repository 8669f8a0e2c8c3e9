"""Where the analysis board gets a position: the game, a file or the clipboard."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread

from xpygames.messages import printable
from xpygames.play import doors
from xpygames.play.analysis.board import AnalysisBoard
from xpygames.play.analysis.session import AnalysingSession
from xpygames.play.analysis.sketch import Sketch, sketch_of, sketch_of_text
from xpygames.play.positions import position_text
from xpygames.sentences import sentence
from xpygames.sight.screenshot import is_picture, read_screenshot
from xpygames.store import StoreError
from xpygames.store.files import clean_text, read_bytes
from xpygames.ui.dialogs.filechooser import FileChooser
from xpygames.xt.shell import Shell

_TEXT_TARGETS = ("UTF8_STRING", "STRING")
_PICTURE_TARGETS = ("image/png", "image/jpeg")
_POLL_SECONDS = 0.02


class PositionSources:
    """Reads texts at once, and pictures in a thread, so that the window stays alive."""

    def __init__(
        self,
        owner: Shell,
        session: AnalysingSession,
        attempt: Callable[[Callable[[], object]], str | None],
        show: Callable[..., None],
    ) -> None:
        """`attempt` runs a call and returns what went wrong. `show` takes a `remark` to show."""
        self._app, self._session, self._attempt, self._show = owner.app, session, attempt, show
        self._reading: Future[Sketch] | None = None
        self.chooser = FileChooser(owner, "openPosition", self._open)

    def take_from_game(self) -> None:
        self._reading = None
        self._session.analyse(sketch_of_text(position_text(self._session)), AnalysisBoard)

    def open_at_once(self, path: str, mines: int | None) -> str | None:
        """Put a file on the board before this returns, or else say what is wrong."""
        return self._put(path, lambda: _read(read_bytes(path, doors.boards.SIZE_LIMIT), mines))

    def _open(self, path: str) -> str | None:
        try:
            return self._take(path, read_bytes(path, doors.boards.SIZE_LIMIT))
        except StoreError as problem:
            return str(problem)

    def paste(self, selection: str) -> None:
        """Take the selection's text, or its picture if the text is no position."""
        app, name = self._app, sentence("clipboardName")
        fetch = partial(
            app.selections.fetch_any, selection, app.last_input.time, doors.boards.SIZE_LIMIT
        )

        def take_text(data: bytes | None) -> None:
            if problem := self._take(name, data) if data else sentence("nothingToPaste"):
                fetch(_PICTURE_TARGETS, partial(take_picture, problem))

        def take_picture(problem: str | None, data: bytes | None) -> None:
            if problem := self._take(name, data) if data and is_picture(data) else problem:
                self._show(remark=problem)

        fetch(_TEXT_TARGETS, take_text)

    def _take(self, name: str, data: bytes) -> str | None:
        """Say what is wrong at once if that is known. A picture's fault comes to the status."""
        if len(data) > doors.boards.SIZE_LIMIT:
            return sentence("tooManyBytes", path=name, most=f"{doors.boards.SIZE_LIMIT:,}")
        self._reading = None
        if not is_picture(data):
            return self._put(name, lambda: _read(data))
        reading = self._reading = _read_in_thread(data)

        def poll() -> None:
            if reading is not self._reading:
                return
            if not reading.done():
                self._app.loop.call_later(_POLL_SECONDS, poll)
            elif problem := self._put(name, reading.result):
                self._show(remark=problem)

        self._show(remark=sentence("readingPicture"))
        poll()
        return None

    def _put(self, name: str, read: Callable[[], Sketch]) -> str | None:
        try:
            sketch = read()
            problem = self._attempt(lambda: self._session.analyse(sketch, AnalysisBoard))
        except StoreError as failure:
            return str(failure)
        except ValueError as failure:
            problem = str(failure)
        return problem and printable(sentence("badPosition", name=name, cause=problem))


def _read_in_thread(data: bytes) -> Future[Sketch]:
    reading: Future[Sketch] = Future()

    def read() -> None:
        try:
            reading.set_result(_read(data))
        except Exception as problem:  # result() raises it in the window's thread
            reading.set_exception(problem)

    Thread(target=read, daemon=True).start()
    return reading


def _read(data: bytes, mines: int | None = None) -> Sketch:
    if not is_picture(data):
        return sketch_of_text(clean_text(data), mines)
    shot = read_screenshot(data)
    return sketch_of(shot.grid, shot.cells, shot.flags, shot.doubts, mines)
