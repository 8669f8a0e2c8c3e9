"""Reading and clicking a minesweeper that we know only by its pixels.

Such a game need not answer pings, and may draw a move bit by bit. So a picture counts only when
it shows the last click and obeys the rules, and one with new tiles must also have come to rest.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable

from xpygames.apps.xmcheat.guard import ANSWER_SECONDS, MARK, OPEN, Guard
from xpygames.apps.xmcheat.otherfinder import OtherGame
from xpygames.apps.xmcheat.outcome import GameEndedError, StopError
from xpygames.apps.xmcheat.target import UNOPENED, is_fresh, is_lost, name_of
from xpygames.pixels import Area
from xpygames.rules.board import MINE
from xpygames.rules.sweep import COVERED, FATAL, FLAG
from xpygames.sentences import sentence
from xpygames.sight.fieldreader import UnsureError
from xpygames.solvers.search import Search
from xpygames.xt.remote.inputdriver import InputDriver
from xpygames.xt.remote.screenreader import Image, ScreenReader
from xpygames.xt.text.fontloader import Fonts

_GLANCE_SECONDS = 0.002
_QUICK_SECONDS = 0.05
"""How long a click may take to show a number before the whole field is read instead."""
_REST_SECONDS = 0.08
"""How long a picture with new tiles must stay the same."""
_DOUBT_SECONDS = 1
"""How long a picture that makes no sense must stay the same before the bot believes it."""
_CLICK_SECONDS = 3
"""The same for one that does not show the last click. The first may take longer, for the deal."""
_MOST_MARKS = 3
"""Right clicks until a cell is as it was: a flag, a question mark, and none."""
_NUMBERS = range(1, 9)
_MINES_AS_FLAGS = bytes.maketrans(bytes([MINE]), bytes([FLAG]))
_MINES_AS_FATAL = bytes.maketrans(bytes([MINE]), bytes([FATAL]))


class OtherTarget(Guard):
    """Any minesweeper as a Target for Solve. It calls `before_playing` ahead of its first click."""

    def __init__(
        self,
        screen: ScreenReader,
        driver: InputDriver,
        game: OtherGame,
        delay: float,
        before_playing: Callable[[], None],
    ) -> None:
        super().__init__(screen, driver, game.shell, game.lineage, game.lattice.box, delay)
        self._game, self.grid, self._before_playing = game, game.lattice.grid, before_playing
        # Another game may want flags for a win. In xsupermine one may set off the super mine.
        self.flags_at_once, self.flags_when_won = not game.is_ours, game.is_ours
        self._field_box = screen.box(game.lineage[0])
        self._tiles: list[bytes] = []
        self._shown = b""
        """The last reading, and above it the tiles that it was read from."""
        self._glimpse = b""
        """The last reading that made sense, even if its picture did not last."""
        self._opened: set[int] = set()
        self._marked: set[int] = set()
        """The cells that got a left click since that reading, and those that got a right one."""
        self._last_clicked = 0

    def with_changes(self, reason: str) -> str:
        if not self.clicks:
            return reason
        place = name_of(self.grid, self._last_clicked)
        return sentence("clicksSent", reason=reason, count=self.clicks, place=place)

    def _check_windows(self) -> None:
        screen, game = self._screen, self._game
        boxes = screen.box(game.shell), screen.box(game.lineage[0])
        if (
            boxes != (game.shell_box, self._field_box)
            or screen.lineage(game.lineage[0]) != game.lineage
        ):
            raise StopError(sentence("gameMoved"))
        try:
            game.require_in_view(screen)
        except StopError as problem:
            cover = screen.window_over(game.lineage, game.shell_box)
            owners = {screen.client_of(w) for w in (cover, *(w for w, *_ in screen.clients(cover)))}
            if screen.client_of(game.shell) in owners:  # such as its table of high scores
                raise self._ended(str(problem)) from None
            raise

    def _ended(self, message: str) -> GameEndedError:
        self._release_server()  # Solve goes on thinking
        return GameEndedError(message, self._glimpse, self._opened)

    # Looking

    def _image_of(self, box: Area) -> Image:
        self._hold_and_check()
        return self._game.image_of(self._screen, box)

    def _tile(self, cell: int) -> bytes:
        box = self._game.lattice.tile_box(cell)
        return self._image_of(box).cut(Area(0, 0, box.width, box.height))

    def _pointed_cell(self) -> int | None:
        x, y, root = self._place
        return self._game.lattice.cell_at(x, y) if root == self._screen.root else None

    def _park(self) -> Search[None]:
        """Take the pointer off the field, since a game may light up the cell under it."""
        yield from self._finish_click()
        if self._pointed_cell() is not None:
            self._hold_and_check()
            x, y, width, height = self._game.lattice.box
            beside = (x - 3, y + height // 2), (x + width + 2, y + height // 2), (x, y - 3)
            places = [Area(*place, 1, 1) for place in (*beside, (x, y + height + 2))]
            for area in (self._game.shell_box, self._screen.box(self._screen.root)):
                if inside := [place for place in places if area.holds(place)]:
                    self._move(inside[0].x, inside[0].y)
                    return

    def look(self) -> Search[bytes]:
        if self.may_move_pointer:
            yield from self._park()
        game, began = self._game, time.monotonic()
        image, tiles, changed = None, self._tiles, began
        reading: bytes | UnsureError = b""
        while True:
            latest = self._image_of(game.lattice.box)
            seen = time.monotonic()
            self._release_server()
            self._screen.connection.flush()
            if latest != image:
                image, tiles, changed = latest, game.tiles_in(latest), seen
                try:
                    clicks = self._opened, self._marked
                    reading = yield from game.reader.read(tiles, *clicks, self._pointed_cell())
                except UnsureError as doubt:
                    reading = doubt
            seconds, problem = self._judge(tiles, reading)
            if isinstance(reading, bytes) and not problem and seconds <= _REST_SECONDS:
                self._glimpse = reading
            # A field that never rests, as with a blinking cursor, must not hold the run for ever.
            if seen - changed >= seconds or seen - began > seconds + _CLICK_SECONDS:
                if problem:
                    raise problem
                assert isinstance(reading, bytes)
                return self._accept(tiles, reading)
            yield from self.pause(_GLANCE_SECONDS)

    def _judge(
        self, tiles: list[bytes], shown: bytes | UnsureError
    ) -> tuple[float, StopError | None]:
        """Say how long a picture must stay the same to count, and what then stops the run."""
        if isinstance(shown, UnsureError):
            return _CLICK_SECONDS if self._opened else _DOUBT_SECONDS, self._unsure(shown.cell)
        if is_lost(shown):
            return _REST_SECONDS, None
        before = self._shown or shown
        if any(old in _NUMBERS and old != new for old, new in zip(before, shown, strict=True)):
            return _DOUBT_SECONDS, self._ended(sentence("stoppedByNewGame"))
        patience = ANSWER_SECONDS / 3 if is_fresh(before) else _CLICK_SECONDS
        ignored = [cell for cell in self._opened if shown[cell] in UNOPENED]
        ignored += [cell for cell in self._marked if shown[cell] == before[cell]]
        if ignored:
            place = name_of(self.grid, min(ignored))
            seconds = patience if self._opened else _DOUBT_SECONDS
            return seconds, self._ended(sentence("clickIgnored", place=place))
        # A blank cell opens its neighbours. A cell that is still pressed down looks blank too.
        unspread = {
            cell
            for cell, value in enumerate(shown)
            if value == 0
            and (before[cell] or not self._shown)
            and any(shown[other] == COVERED for other in self.grid.neighbours(cell))
        }
        if pressed := unspread & self._opened:
            return patience, self._unsure(min(pressed))
        if unspread:
            return _DOUBT_SECONDS, None
        return 0 if self._game.reader.knows(tiles) else _REST_SECONDS, None

    def _unsure(self, cell: int) -> StopError:
        return self._ended(sentence("unsureOfCell", place=name_of(self.grid, cell)))

    def _accept(self, tiles: list[bytes], shown: bytes) -> bytes:
        # Mines that show after a safe move are a game's way to mark them when it is won.
        shown = shown.translate(_MINES_AS_FLAGS if self._shown else _MINES_AS_FATAL)
        self._game.reader.trust(tiles, shown)
        self._tiles, self._shown, self._glimpse = tiles, shown, shown
        self._opened, self._marked = set(), set()
        return shown

    def read_total(self, font_names: Iterable[str], fonts: Fonts) -> Search[int | None]:
        """None: nothing tells which of another program's numbers counts the mines."""
        yield
        return None

    # Input

    def _is_as_last_seen(self, cell: int) -> bool:
        """Whether a cell is, and a number too, which would be gone in another game."""
        landmark = next((c for c, value in enumerate(self._shown) if value in _NUMBERS), cell)
        return all(self._tile(each) == self._tiles[each] for each in {cell, landmark})

    def _click_on(self, cell: int, button: int) -> Search[None]:
        if not self.clicks:
            self._release_server()
            self._screen.connection.flush()
            self._before_playing()
        self._hold_and_check()
        self._move(*self._game.lattice.centre(cell))
        shell, lineage = self._game.shell, self._game.lineage
        parent = lineage[lineage.index(shell) + 1]
        self._check_clicks_go_to(shell, self._ask_where_clicks_go(parent, shell))
        (self._opened if button == OPEN else self._marked).add(cell)
        self._last_clicked = cell
        yield from self._click([button])
        yield from self._finish_click()
        self._release_server()

    def play(self, cell: int, is_safe: bool) -> Search[None]:
        """An open cell gets no click, which could chord or, after the end, start a new game."""
        if self._shown[cell] in UNOPENED and not self._is_as_last_seen(cell):
            yield from self.look()
        for _ in range(_MOST_MARKS):
            value = self._shown[cell]
            if value not in UNOPENED or is_lost(self._shown) or (value == FLAG and not is_safe):
                return
            if is_safe and value == COVERED:
                yield from self._click_on(cell, OPEN)
                yield from self._wait_for(cell, self._game.reader.shows_known_digit)
                return
            yield from self._click_on(cell, MARK)
            if not is_safe and value == COVERED and FLAG in self._shown:
                yield from self._wait_for(cell, self._game.reader.shows_sign)
                return
            yield from self.look()
        raise self._unsure(cell)

    def _wait_for(self, cell: int, is_expected: Callable[[bytes], bool]) -> Search[None]:
        """Go on at once if the cell shows what was expected, and else read the whole field."""
        deadline = time.monotonic() + _QUICK_SECONDS
        while not is_expected(tile := self._tile(cell)):
            if self._game.reader.is_open_blank(tile) or time.monotonic() > deadline:
                yield from self.look()
                return
            yield from self.pause(_GLANCE_SECONDS / 2)

    def leave_pointer_at(self, cell: int) -> Search[None]:
        yield from self._finish_click()
        self._hold_and_check()
        self._move(*self._game.lattice.centre(cell))
        self._users_place = self._place
