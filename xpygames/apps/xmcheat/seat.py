"""Reading and clicking one game from outside. Every check that guards a click is here.

From a check to the input that rests on it, the server is held (grabbed), so that no window can
come between the two. It is released before every wait.

A window manager may hold a click back. Its release then reaches the game with the place where the
pointer is by that time, so the pointer stays until the button is up.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable

from xpygames.apps.xmcheat import finder
from xpygames.apps.xmcheat.counter import count_in, see_labels
from xpygames.apps.xmcheat.finder import TICK_SECONDS, GameWindow
from xpygames.apps.xmcheat.outcome import StopError
from xpygames.apps.xmcheat.tiles import UNREADABLE, TileReader
from xpygames.rules.board import MINE
from xpygames.rules.sweep import COVERED, FATAL, FLAG, QUESTION, WRONG_FLAG
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.xt.bitmap import Bitmap
from xpygames.xt.fonts import Fonts
from xpygames.xt.remote.inputdriver import RETURN, InputDriver, Pointer, is_refused, pointer_from
from xpygames.xt.remote.screenreader import Box, ScreenReader

UNOPENED = (COVERED, QUESTION, FLAG)

_OPEN, _MARK = 1, 3
_TO_OPEN = {COVERED: [_OPEN], QUESTION: [_OPEN], FLAG: [_MARK, _OPEN]}
_TO_FLAG = {COVERED: [_MARK], QUESTION: [_MARK, _MARK]}
_SECRET = [*((ord(letter), False) for letter in "xyzzy"), (RETURN, False), (RETURN, True)]
_ANSWER_SECONDS = 30
_RELEASE_SECONDS = 3
_REPLAY_SECONDS = 0.0002
_PIXEL_TRIES = 3
_PIXEL = Box(0, 0, 1, 1)
_NUMBERS = range(1, 9)


def is_lost(shown: bytes) -> bool:
    """Whether a field, as `Seat.look` returns it, shows an exploded mine."""
    return FATAL in shown


class Seat:
    """The bot's access to one game: it reads cells and clicks them, or raises StopError."""

    def __init__(
        self,
        screen: ScreenReader,
        driver: InputDriver,
        game: GameWindow,
        bitmap: Callable[[str], Bitmap],
        delay: float,
    ) -> None:
        self._screen, self._driver, self.game, self._delay = screen, driver, game, delay
        self._reader = TileReader(game.first.width, screen.pixel_size, bitmap)
        self._is_server_held = False
        self._is_click_under_way = False
        self._users_place = self._place = driver.pointer.place
        self._focus: tuple[int, int] | None = None
        self._pixel_window = 0
        """The game's one-pixel window, once the secret word has made it appear."""
        self._landmark: tuple[int, int] | None = None
        """An open cell and its number, by which to notice that another game has begun."""
        self.clicks = 0
        for window in game.lineage:
            screen.watch(window)
        driver.put_backstop(game.lineage[-2], game.box)
        screen.is_rearranged = True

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
            self._driver.move(*self._users_place)
        if self._focus:
            self._driver.set_focus(*self._focus)
        self._release_server()

    def leave_pointer_at(self, cell: int) -> Search[None]:
        yield from self._point(cell)
        self._users_place = self._place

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

    def _check(self, place: tuple[int, int]) -> None:
        """Raise StopError if the user or a window has interfered. The pointer is at `place`."""
        screen = self._screen
        screen.take_events()
        if screen.has_key:
            raise StopError(sentence("stoppedByEscape"))
        if screen.is_rearranged:
            screen.is_rearranged = False
            if finder.measure(screen, self.game.shell) != self.game:
                raise StopError(sentence("gameMoved"))
            finder.require_in_view(screen, self.game)
            top = screen.top_left_window()
            is_pixel = top and screen.box(top) == _PIXEL
            is_games = screen.client_of(top) == screen.client_of(self.game.shell)
            self._pixel_window = top if is_pixel and is_games else 0
        if place != self._place:
            raise StopError(sentence("stoppedByPointer"))

    def rely_on(self, shown: bytes) -> None:
        """Stop from now on if this game gives way to another: an open number never changes."""
        self._landmark = next((each for each in enumerate(shown) if each[1] in _NUMBERS), None)

    def _check_landmark(self, value: int) -> None:
        if self._landmark and value not in (self._landmark[1], UNREADABLE):
            raise StopError(sentence("stoppedByNewGame"))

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

    def _wait_until_handled(self) -> Search[None]:
        """Wait until the game has handled all input so far."""
        yield from self._finish_click()  # a ping would overtake it
        screen, deadline = self._screen, time.monotonic() + _ANSWER_SECONDS
        screen.ping(self.game.shell)
        self._release_server()
        screen.wait(TICK_SECONDS)
        yield
        while not screen.has_pong:
            if screen.has_key or screen.is_rearranged:
                self._hold_server()
                self._check(self._place)
                self._release_server()
            if time.monotonic() > deadline:
                raise StopError(sentence("noAnswer"))
            screen.wait(TICK_SECONDS)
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

    # Looking

    def _tiles(self, row: int) -> list[bytes]:
        game, columns = self.game, self.game.grid.columns
        x, y, size, _ = game.cell_box(row * columns)
        image = self._screen.image(game.field, Box(0, y, game.box.width, size))
        return [image.cut(Box(x + n * game.pitch[0], 0, size, size)) for n in range(columns)]

    def look_at_row(self, row: int) -> bytes:
        """Read one row at once, although the last click may not have had its effect yet."""
        self._hold_and_check()
        return self._reader.read(self._tiles(row))

    def look(self) -> Search[bytes]:
        """Read the whole field once the game has caught up. The values are those of Sweep.shown."""
        yield from self._wait_until_handled()
        self._hold_and_check()
        kinds: dict[bytes, bytes] = {}  # one copy of each, since a field may be huge
        rows = map(self._tiles, range(self.game.grid.rows))
        tiles = [kinds.setdefault(tile, tile) for row in rows for tile in row]
        self._release_server()
        self._screen.connection.flush()
        shown = self._reader.read_field(tiles)
        if self._landmark:
            self._check_landmark(shown[self._landmark[0]])
        # Before a loss, only a hint shows a mine or a wrong flag.
        odd = [shown.index(value) for value in (UNREADABLE, MINE, WRONG_FLAG) if value in shown]
        if odd and not is_lost(shown):
            place = self.game.name_of(min(odd))
            raise StopError(sentence("unreadableCell", place=place))
        return shown

    def read_counter(
        self, font_names: Iterable[str], fonts: Fonts | None = None
    ) -> Search[int | None]:
        """`fonts` are those of the bot's program, which follow the desktop's settings."""
        yield from self._wait_until_handled()
        self._hold_and_check()
        labels = see_labels(self._screen, self.game)
        self._release_server()
        self._screen.connection.flush()  # `fonts` may ask the server on another connection
        return count_in(labels, self._screen, fonts or Fonts(self._screen.connection), font_names)

    # Input

    def _point(self, cell: int) -> Search[None]:
        yield from self._finish_click()
        self._hold_and_check()
        self._focus = self._focus or self._driver.focus  # a move or a click may change it
        place = self.game.centre(cell)
        if place == self._place:  # the game notices only a pointer that enters a cell
            self._driver.move(*self.game.centre(0 if cell else 1))
        self._driver.move(*place)
        self._place = place

    def _point_and_read(self, cell: int) -> Search[tuple[int, bool | None]]:
        """Go to a cell and hold the server. Returns its value, and whether the pixel is white."""
        screen, driver, game = self._screen, self._driver, self.game
        yield from self._point(cell)
        yield from self._wait_until_handled()
        self._hold_server()
        pixel_window = self._pixel_window
        cells = [cell, self._landmark[0]] if self._landmark else [cell]
        pictures = [screen.ask_for_image(game.field, game.cell_box(each)) for each in cells]
        pixel = screen.ask_for_image(pixel_window, _PIXEL) if pixel_window else None
        grab = driver.ask_whether_grabbed(game.cells[cell])
        pointer = pointer_from(driver.ask_for_pointer(game.field))
        self._check(pointer.place)
        if pointer.is_pressed:
            raise StopError(sentence("stoppedByButton"))
        if pointer.child != game.cells[cell] or is_refused(grab):
            raise StopError(sentence("clicksDiverted"))
        if self._pixel_window != pixel_window:
            pixel = screen.ask_for_image(self._pixel_window, _PIXEL) if self._pixel_window else None
        whole = Box(0, 0, game.first.width, game.first.width)
        images = (screen.image_from(each, whole.height) for each in pictures)
        values = self._reader.read([image.cut(whole) for image in images])
        self._check_landmark(values[-1])
        return values[0], None if pixel is None else screen.is_white(pixel)

    def _click(self, buttons: list[int]) -> Search[None]:
        if buttons:
            # With each move, since the user may have started another game meanwhile.
            self._screen.send_message(self.game.shell, "_XPYGAMES_BOT")
            self._is_click_under_way = True
            for button in buttons:
                self._driver.click(button)
            self.clicks += len(buttons)
            if self._delay:
                yield from self.pause(self._delay)

    def type_secret(self) -> Search[None]:
        """Type the word that makes the game show its telltale pixel."""
        yield from self._point_and_read(self.game.grid.size - 1)
        if finder.has_dialog(self._screen, self.game):
            raise StopError(sentence("dialogOpen"))
        self._driver.type_into(self.game.shell, _SECRET)

    def play(self, cell: int, is_safe: bool) -> Search[None]:
        """Open or flag a cell. One that is open by now gets no click, which would chord."""
        value, _ = yield from self._point_and_read(cell)
        yield from self._click((_TO_OPEN if is_safe else _TO_FLAG).get(value, []))

    def play_by_pixel(self, cell: int) -> Search[bool]:
        """Open or flag a cell as the telltale pixel says. Returns whether it is safe."""
        for _ in range(_PIXEL_TRIES):  # the game raises its pixel each time
            value, is_safe = yield from self._point_and_read(cell)
            if is_safe is not None:
                yield from self._click((_TO_OPEN if is_safe else _TO_FLAG).get(value, []))
                return is_safe
        screen = self._screen
        tops = screen.children(screen.root)
        own = (top for top in tops if screen.client_of(top) == screen.client_of(self.game.shell))
        if any(screen.box(top) == _PIXEL for top in own):
            raise finder.corner_complaint(screen, screen.top_left_window())
        raise StopError(sentence("secretRefused"))

    def unflag(self, cell: int) -> Search[None]:
        value, _ = yield from self._point_and_read(cell)
        yield from self._click([_MARK] if value == FLAG else [])

    def wait_for_deal(self) -> Search[bytes]:
        """Look until a cell is open: a game may answer pings while it still deals its mines."""
        deadline = time.monotonic() + _ANSWER_SECONDS
        while is_fresh(shown := (yield from self.look())):
            if time.monotonic() > deadline:
                raise StopError(sentence("takesNoMoves"))
            yield from self.pause(TICK_SECONDS)
        return shown


def is_fresh(shown: bytes) -> bool:
    """Whether no cell of a field is open yet."""
    return set(shown) <= set(UNOPENED)
