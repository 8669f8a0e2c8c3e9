"""One run of the bot, from finding the game to putting the pointer and the focus back."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from xpygames.apps.xmcheat import finder
from xpygames.apps.xmcheat.guard import Guard
from xpygames.apps.xmcheat.outcome import Ending, StopError
from xpygames.apps.xmcheat.sweepertarget import SweeperTarget
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.xt.application import Application
from xpygames.xt.connection import Connection, ServerGone
from xpygames.xt.remote.inputdriver import ESCAPE, InputDriver
from xpygames.xt.remote.screenreader import ScreenReader, WindowGone

if TYPE_CHECKING:
    from xpygames.apps.xmcheat.othertarget import OtherTarget

AnyTarget = TypeVar("AnyTarget", bound=Guard)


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
    play: Callable[[SweeperTarget], Search[Ending]],
    delay: float,
    tell: Callable[[str], None],
    window: int,
) -> Search[tuple[Ending, float] | StopError]:
    """Find an xsweeper to cheat at. Returns the ending and its seconds, or what stopped it."""

    def find(screen: ScreenReader, driver: InputDriver) -> Search[SweeperTarget]:
        yield from finder.require_free_corner(screen)
        game = yield from finder.find_game(screen, driver, tell, window)
        return SweeperTarget(screen, driver, game, app.bitmap, delay)

    return _run(app, find, play)


def run_on_any(
    app: Application,
    play: Callable[[SweeperTarget | OtherTarget], Search[Ending]],
    delay: float,
    tell: Callable[[str], None],
    window: int,
    before_playing_other: Callable[[], None],
    only_looks: bool,
) -> Search[tuple[Ending, float] | StopError]:
    """Find any minesweeper on the screen, and run the bot on it."""
    from xpygames.apps.xmcheat.otherfinder import OtherGame, find_any_game  # not for Cheat
    from xpygames.apps.xmcheat.othertarget import OtherTarget

    def find(screen: ScreenReader, driver: InputDriver) -> Search[SweeperTarget | OtherTarget]:
        game = yield from find_any_game(screen, driver, tell, window, only_looks)
        if isinstance(game, OtherGame):
            return OtherTarget(screen, driver, game, delay, before_playing_other)
        return SweeperTarget(screen, driver, game, app.bitmap, delay)

    return _run(app, find, play)


def _run(
    app: Application,
    find: Callable[[ScreenReader, InputDriver], Search[AnyTarget]],
    play: Callable[[AnyTarget], Search[Ending]],
) -> Search[tuple[Ending, float] | StopError]:
    with _own_connection(app) as screen:
        target = None
        try:
            driver = InputDriver(screen.connection)
            driver.grab_key(ESCAPE)
            target = yield from find(screen, driver)
            start = time.monotonic()
            try:
                yield from target.wait_until_nothing_is_pressed()
                ending = yield from play(target)
            finally:
                with suppress(ServerGone):
                    target.leave()
            return ending, time.monotonic() - start
        except WindowGone:
            reason = sentence("gameGone")
        except (StopError, ValueError) as problem:
            reason = str(problem)
        return StopError(target.with_changes(reason) if target else reason)
