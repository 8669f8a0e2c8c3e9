"""One run of the bot, from finding the game to putting the pointer and the focus back."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from xpygames.apps.xmcheat import finder
from xpygames.apps.xmcheat.outcome import Ending, StopError
from xpygames.apps.xmcheat.seat import Seat
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.xt.application import Application
from xpygames.xt.connection import Connection, ServerGone
from xpygames.xt.remote.inputdriver import ESCAPE, InputDriver
from xpygames.xt.remote.screenreader import ScreenReader, WindowGone


@contextmanager
def _own_connection(app: Application) -> Iterator[ScreenReader]:
    """A second connection to the server. Closing it ends every grab, however the run ends."""
    connection = Connection(app.connection.get_display_name())
    try:
        yield ScreenReader(connection)
    finally:
        with suppress(ServerGone):
            connection.sync()
            connection.close()


def check_corner(app: Application) -> Search[str]:
    """Why Cheat could not see the screen's top left pixel, or "" if it could."""
    with _own_connection(app) as screen:
        try:
            yield from finder.require_free_corner(screen)
        except StopError as problem:
            return str(problem)
    return ""


def run(
    app: Application,
    play: Callable[[Seat], Search[Ending]],
    needs_corner: bool,
    delay: float,
    tell: Callable[[str], None],
) -> Search[tuple[Ending, float] | StopError]:
    """Find the game and `play` it. Returns the ending and its seconds, or what stopped it."""
    with _own_connection(app) as screen:
        try:
            driver = InputDriver(screen.connection)
            driver.grab_key(ESCAPE)
            if needs_corner:
                yield from finder.require_free_corner(screen)
            game = yield from finder.find_game(screen, driver, tell)
            start = time.monotonic()
            seat = Seat(screen, driver, game, app.bitmap, delay)
            try:
                yield from seat.wait_until_nothing_is_pressed()
                ending = yield from play(seat)
            finally:
                with suppress(ServerGone):
                    seat.leave()
            return ending, time.monotonic() - start
        except WindowGone:
            return StopError(sentence("gameGone"))
        except (StopError, ValueError) as problem:
            return StopError(str(problem))
