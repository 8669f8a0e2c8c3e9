"""Reading and clicking an xsweeper, whose pictures and windows we know exactly."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable

from xpygames.apps.xmcheat import finder
from xpygames.apps.xmcheat.counter import GLANCE_SECONDS, CounterWatch, see_labels
from xpygames.apps.xmcheat.finder import TICK_SECONDS, GameWindow
from xpygames.apps.xmcheat.guard import ANSWER_SECONDS, MARK, OPEN, Guard
from xpygames.apps.xmcheat.outcome import StopError
from xpygames.apps.xmcheat.target import is_fresh, is_lost, name_of
from xpygames.apps.xmcheat.tiles import UNREADABLE, TileReader
from xpygames.pixels import Area
from xpygames.rules.board import MINE
from xpygames.rules.sweep import COVERED, FLAG, QUESTION, WRONG_FLAG
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.xt.bitmap import Bitmap
from xpygames.xt.remote.inputdriver import RETURN, InputDriver
from xpygames.xt.remote.screenreader import ScreenReader
from xpygames.xt.text.fontloader import Fonts

_TO_OPEN = {COVERED: [OPEN], QUESTION: [OPEN], FLAG: [MARK, OPEN]}
_TO_FLAG = {COVERED: [MARK], QUESTION: [MARK, MARK]}
_SECRET = [*((ord(letter), False) for letter in "xyzzy"), (RETURN, False), (RETURN, True)]
_PIXEL_TRIES = 3
_PIXEL = Area(0, 0, 1, 1)
_NUMBERS = range(1, 9)


class SweeperTarget(Guard):
    """An xsweeper as a Target for Solve, with what Cheat needs besides."""

    flags_at_once = flags_when_won = True

    def __init__(
        self,
        screen: ScreenReader,
        driver: InputDriver,
        game: GameWindow,
        bitmap: Callable[[str], Bitmap],
        delay: float,
    ) -> None:
        super().__init__(screen, driver, game.shell, game.lineage, game.box, delay)
        self.game, self.grid = game, game.grid
        self._reader = TileReader(game.first.width, screen.pixel_size, bitmap)
        self._pixel_window = 0
        """The game's one-pixel window, once the secret word has made it appear."""
        self._landmark: tuple[int, int] | None = None
        """An open cell and its number, by which to notice that another game has begun."""
        self._is_fresh = self._is_dealing = False

    def _check_windows(self) -> None:
        screen = self._screen
        if finder.measure(screen, self.game.shell) != self.game:
            raise StopError(sentence("gameMoved"))
        finder.require_box_in_view(screen, self.game.lineage, self.game.box)
        top = screen.top_left_window()
        is_pixel = top and screen.box(top) == _PIXEL
        is_games = screen.client_of(top) == screen.client_of(self.game.shell)
        self._pixel_window = top if is_pixel and is_games else 0

    def _check_landmark(self, value: int) -> None:
        if self._landmark and value not in (self._landmark[1], UNREADABLE):
            raise StopError(sentence("stoppedByNewGame"))

    # Looking

    def _wait_until_handled(self) -> Search[None]:
        """Wait until the game has handled all input so far."""
        yield from self._finish_click()  # a ping would overtake it
        screen, deadline = self._screen, time.monotonic() + ANSWER_SECONDS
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

    def _tiles(self, row: int) -> list[bytes]:
        game, columns = self.game, self.game.grid.columns
        x, y, size, _ = game.cell_box(row * columns)
        image = self._screen.image(game.field, Area(0, y, game.box.width, size))
        return [image.cut(Area(x + n * game.pitch[0], 0, size, size)) for n in range(columns)]

    def look_at_row(self, row: int) -> bytes:
        """Read one row at once, although the last click may not have had its effect yet."""
        self._hold_and_check()
        return self._reader.read(self._tiles(row))

    def look_now(self) -> Search[bytes]:
        """Read the whole field once the game has handled all input, even if it is still dealing."""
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
            place = name_of(self.grid, min(odd))
            raise StopError(sentence("unreadableCell", place=place))
        return shown

    def look(self) -> Search[bytes]:
        shown = yield from self.wait_for_deal() if self._is_dealing else self.look_now()
        self._is_fresh, self._is_dealing = is_fresh(shown), False
        self._landmark = next((each for each in enumerate(shown) if each[1] in _NUMBERS), None)
        return shown

    def wait_for_deal(self) -> Search[bytes]:
        """Look until a cell is open: a game may answer pings while it still deals its mines."""
        deadline = time.monotonic() + ANSWER_SECONDS
        while is_fresh(shown := (yield from self.look_now())):
            if time.monotonic() > deadline:
                raise StopError(sentence("takesNoMoves"))
            yield from self.pause(TICK_SECONDS)
        return shown

    def read_total(self, font_names: Iterable[str], fonts: Fonts) -> Search[int | None]:
        """Read the counter, and add the flags. `fonts` follow the desktop's settings."""
        shown = yield from self.look_now()
        is_untouched = is_fresh(shown) and FLAG not in shown
        watch = CounterWatch(self._screen, fonts, font_names, is_untouched)
        while watch.is_waiting:
            yield from self._wait_until_handled()
            self._hold_and_check()
            labels = see_labels(self._screen, self.game)
            self._release_server()
            self._screen.connection.flush()  # `fonts` may ask the server on another connection
            if watch.see(labels):
                yield from self.pause(GLANCE_SECONDS)
        left = watch.count
        return None if left is None else left + (yield from self.look_now()).count(FLAG)

    # Input

    def _point(self, cell: int) -> Search[None]:
        yield from self._finish_click()
        self._hold_and_check()
        place = self.game.centre(cell)
        if place == self._place[:2]:  # the game notices only a pointer that enters a cell
            self._move(*self.game.centre(0 if cell else 1))
        self._move(*place)

    def leave_pointer_at(self, cell: int) -> Search[None]:
        yield from self._point(cell)
        self._users_place = self._place

    def _point_and_read(self, cell: int) -> Search[tuple[int, bool | None]]:
        """Go to a cell and hold the server. Returns its value, and whether the pixel is white."""
        screen, game = self._screen, self.game
        yield from self._point(cell)
        yield from self._wait_until_handled()
        self._hold_server()
        pixel_window = self._pixel_window
        cells = [cell, self._landmark[0]] if self._landmark else [cell]
        pictures = [screen.ask_for_image(game.field, game.cell_box(each)) for each in cells]
        pixel = screen.ask_for_image(pixel_window, _PIXEL) if pixel_window else None
        window = game.cells[cell]
        self._check_clicks_go_to(window, self._ask_where_clicks_go(game.field, window))
        if self._pixel_window != pixel_window:
            pixel = screen.ask_for_image(self._pixel_window, _PIXEL) if self._pixel_window else None
        whole = Area(0, 0, game.first.width, game.first.width)
        images = (screen.image_from(each, whole.height) for each in pictures)
        values = self._reader.read([image.cut(whole) for image in images])
        self._check_landmark(values[-1])
        return values[0], None if pixel is None else screen.is_white(pixel)

    def type_secret(self) -> Search[None]:
        """Type the word that makes the game show its telltale pixel."""
        yield from self._point_and_read(self.game.grid.size - 1)
        if finder.has_dialog(self._screen, self.game):
            raise StopError(sentence("dialogOpen"))
        self._driver.type_into(self.game.shell, _SECRET)

    def play(self, cell: int, is_safe: bool) -> Search[None]:
        """Open or flag a cell. One that is open by now gets no click, which would chord."""
        value, _ = yield from self._point_and_read(cell)
        self._is_dealing |= is_safe and self._is_fresh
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
