"""The checks that guard each click on a game, whichever program it is.

From a check to the input that rests on it, the server is held (grabbed), so that no window can
come between the two. It is released before every wait.

A window manager may hold a click back. Its release then reaches the game with the place where the
pointer is by that time, so the pointer stays until the button is up.
"""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence

from xpygames.apps.xmcheat.finder import TICK_SECONDS
from xpygames.apps.xmcheat.outcome import StopError
from xpygames.pixels import Area
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.xt.connection import PackedQuestion
from xpygames.xt.remote.inputdriver import InputDriver, Place, Pointer, is_refused, pointer_from
from xpygames.xt.remote.screenreader import ScreenReader

OPEN, MARK = 1, 3
"""The buttons."""
ANSWER_SECONDS = 30

_MINE_GAME_CLASSES = ("XMines", "XSweeper", "XSuperMine")
_RELEASE_SECONDS = 3
_REPLAY_SECONDS = 0.0002


class Guard(ABC):
    """Moves and clicks in one game for as long as nothing interferes, and then raises StopError.

    `lineage` is the field's window and each one around it, and `box` the field on the screen.
    """

    def __init__(
        self,
        screen: ScreenReader,
        driver: InputDriver,
        shell: int,
        lineage: Sequence[int],
        box: Area,
        delay: float,
    ) -> None:
        self._screen, self._driver, self._delay = screen, driver, delay
        self._our_shells = [w for w, _, kind in screen.clients(shell) if kind in _MINE_GAME_CLASSES]
        """Only these are told of the bot: another program may take any message for "close"."""
        self._is_server_held = False
        self._is_click_under_way = False
        self._users_place = self._place = driver.pointer.place
        self._focus: tuple[int, int] | None = None
        self.clicks = 0
        self.may_move_pointer = True
        """If not, the pointer is the user's, and its moves stop nothing."""
        for window in lineage:
            screen.watch(window)
        driver.put_backstop(lineage[-2], box)
        screen.is_rearranged = True

    @abstractmethod
    def _check_windows(self) -> None:
        """Some window has changed: raise StopError if the field has moved or is not in view."""

    def with_changes(self, reason: str) -> str:
        """Add to the reason for a stop what the user must know of the clicks so far."""
        return reason

    def leave(self) -> None:
        """Put focus and pointer back. A pointer that the user has taken stays with the user."""
        deadline = time.monotonic() + _RELEASE_SECONDS
        while (
            self._is_release_pending(pointer := self._driver.pointer)
            and time.monotonic() < deadline
        ):
            self._release_server()
            self._screen.wait(TICK_SECONDS)
        if pointer.place == self._place != self._users_place and not self._is_click_under_way:
            self._driver.put_pointer(self._users_place)
        if self._focus:
            self._driver.set_focus(*self._focus)
        self._release_server()

    # Checks

    def _hold_and_check(self) -> None:
        if not self._is_server_held:
            self._hold_server()
            self._check(self._driver.pointer.place)

    def _hold_server(self) -> None:
        self._is_server_held = True
        self._driver.hold_server(True)

    def _release_server(self) -> None:
        if self._is_server_held:
            self._is_server_held = False
            self._driver.hold_server(False)

    def _check(self, place: Place) -> None:
        """Raise StopError if the user or a window has interfered. The pointer is at `place`."""
        screen = self._screen
        screen.take_events()
        if screen.has_key:
            raise StopError(sentence("stoppedByEscape"))
        if screen.is_rearranged:
            screen.is_rearranged = False
            self._check_windows()
        if not self.may_move_pointer:
            self._users_place = self._place = place
        if place != self._place:
            raise StopError(sentence("stoppedByPointer"))

    def _ask_where_clicks_go(
        self, parent: int, window: int
    ) -> tuple[PackedQuestion, PackedQuestion]:
        return self._driver.ask_whether_grabbed(window), self._driver.ask_for_pointer(parent)

    def _check_clicks_go_to(
        self, window: int, asked: tuple[PackedQuestion, PackedQuestion]
    ) -> None:
        """All the checks before a click. The server is held, and the pointer in its place."""
        grab, pointer = asked[0], pointer_from(asked[1])
        self._check(pointer.place)
        if pointer.is_pressed:
            raise StopError(sentence("stoppedByButton"))
        if pointer.child != window or is_refused(grab):
            raise StopError(sentence("clicksDiverted"))

    # Waiting

    def pause(self, seconds: float) -> Search[None]:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self._release_server()
            self._screen.wait(min(left, TICK_SECONDS))
            yield
            self._hold_and_check()
        self._release_server()

    def _is_release_pending(self, pointer: Pointer) -> bool:
        """Whether the game has yet to get the release of the last click."""
        self._is_click_under_way &= pointer.is_pressed
        return self._is_click_under_way

    def _finish_click(self) -> Search[None]:
        """Wait until the game has got the last click. If there was one, the server is then held."""
        deadline = time.monotonic() + _RELEASE_SECONDS
        while self._is_click_under_way:
            if not self._is_server_held:
                self._hold_server()
            pointer = self._driver.pointer
            self._check(pointer.place)
            if self._is_release_pending(pointer):
                if time.monotonic() > deadline:
                    raise StopError(sentence("stoppedByButton"))
                self._release_server()
                self._screen.wait(_REPLAY_SECONDS)
                yield

    def wait_until_nothing_is_pressed(self) -> Search[None]:
        """The key or button that started the run may still be down."""
        deadline = time.monotonic() + _RELEASE_SECONDS
        while self._driver.is_anything_down:
            if time.monotonic() > deadline:
                raise StopError(sentence("inputHeld"))
            self._screen.wait(TICK_SECONDS)
            yield
        self._users_place = self._place = self._driver.pointer.place

    # Input

    def _move(self, x: int, y: int) -> None:
        """The last click must be finished, and the server held."""
        self._focus = self._focus or self._driver.focus  # a move or a click may change it
        place = Place(x, y, self._screen.root)
        if place.root == self._place.root:
            self._driver.move(x, y)
        else:
            self._driver.put_pointer(place)
        self._place = place

    def _click(self, buttons: Sequence[int]) -> Search[None]:
        if buttons:
            for shell in self._our_shells:  # each time, since another game may have been started
                self._screen.send_message(shell, "_XPYGAMES_BOT")
            self._is_click_under_way = True
            for button in buttons:
                self._driver.click(button)
            self.clicks += len(buttons)
            if self._delay:
                yield from self.pause(self._delay)
