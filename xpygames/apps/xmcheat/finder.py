"""Finding xsweeper on the screen, measuring its field, and seeing that a field is in view."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from xpygames.apps.xmcheat.outcome import StopError
from xpygames.pixels import Area
from xpygames.rules.grid import Grid
from xpygames.sentences import sentence
from xpygames.solvers.search import Search
from xpygames.xt.remote.inputdriver import InputDriver
from xpygames.xt.remote.screenreader import ScreenReader, WindowGone
from xpygames.xt.server.screenpixel import ScreenPixel

TICK_SECONDS = 0.01
"""The longest wait between two looks at our own window's events."""

GAME_CLASS, OWN_CLASS, _HELP_WINDOW = "XSweeper", "XMCheat", "xsweeper_info"
_FEWEST_CELLS = 4
_DEEPEST_FIELD = 3
_RAISING_SECONDS = 0.1


class GameWindow(NamedTuple):
    """One xsweeper on the screen: its windows, and where its cells are."""

    shell: int
    lineage: list[int]
    """The field, and each window around it."""
    box: Area
    """The field on the screen."""
    grid: Grid
    cells: list[int]
    """The window of each."""
    first: Area
    """The first cell within the field."""
    pitch: tuple[int, int]
    """From one cell to the next, across and down, in pixels."""

    @property
    def field(self) -> int:
        return self.lineage[0]

    def cell_box(self, cell: int) -> Area:
        (row, column), (x, y, width, height) = self.grid.place_of(cell), self.first
        return Area(x + column * self.pitch[0], y + row * self.pitch[1], width, height)

    def centre(self, cell: int) -> tuple[int, int]:
        """The middle of a cell, on the screen."""
        x, y, width, height = self.cell_box(cell)
        return self.box.x + x + width // 2, self.box.y + y + height // 2


def _as_field(screen: ScreenReader, shell: int, window: int, cells: list[int]) -> GameWindow | None:
    """A field is a window full of equal squares, made one after the other, row by row."""
    if len(cells) < _FEWEST_CELLS or cells[-1] - cells[0] != len(cells) - 1:
        return None
    first, second, last = (screen.box(cells[index]) for index in (0, 1, -1))
    across = second.x - first.x
    if len({*first[2:], *second[2:], *last[2:]}) > 1 or across <= 0 or last.x <= first.x:
        return None
    columns = (last.x - first.x) // across + 1
    rows, spare = divmod(len(cells), columns)
    if spare or rows < 2:
        return None
    box, pitch = screen.box(window), (across, (last.y - first.y) // (rows - 1))
    first = first._replace(x=first.x - box.x, y=first.y - box.y)
    return GameWindow(shell, screen.lineage(window), box, Grid(rows, columns), cells, first, pitch)


def measure(screen: ScreenReader, shell: int) -> GameWindow | None:
    """Find the field of cells inside a top-level window, if it has one."""
    layer = screen.children(shell)
    for _ in range(_DEEPEST_FIELD):
        windows, layer = layer, []
        for window in windows:
            children = sorted(screen.children(window))
            if layout := _as_field(screen, shell, window, children):
                return layout
            layer += children
    return None


def _shells(screen: ScreenReader) -> list[tuple[int, str]]:
    clients = screen.clients(screen.root)
    return [(window, name) for window, name, kind in clients if kind == GAME_CLASS]


def xsweepers(screen: ScreenReader) -> list[GameWindow]:
    """All that are running, shown or not."""
    games = []
    for shell, _ in _shells(screen):
        with suppress(WindowGone):
            if game := measure(screen, shell):
                games.append(game)
    return games


def find_game(
    screen: ScreenReader, driver: InputDriver, tell: Callable[[str], None], window: int = 0
) -> Search[GameWindow]:
    """The xsweeper in `window`, or else the one that is shown. Of several, the user picks one."""
    if not window:
        games = xsweepers(screen)
        shown = [game for game in games if screen.is_viewable(game.shell)]
        if not games:
            raise StopError(sentence("noGameRunning"))
        if not shown:
            raise StopError(sentence("gameIconic"))
        if len(shown) == 1:
            return shown[0]
        window = yield from pick_window(
            screen, driver, tell, sentence("pickGame", count=len(shown))
        )
    if game := xsweeper_in(screen, window):
        return game
    raise StopError(sentence("notAGame"))


def xsweeper_in(screen: ScreenReader, window: int) -> GameWindow | None:
    """`window` may be the game's own, its frame, or a part of it."""
    top = top_of(screen, window)
    return next((game for game in xsweepers(screen) if top == game.lineage[-2]), None)


def top_of(screen: ScreenReader, window: int) -> int:
    """The child of the root that holds a window which the user has named, or the root itself."""
    try:
        return screen.lineage(window)[-2:][0]
    except WindowGone:
        raise StopError(sentence("noSuchWindow", id=f"{window:#x}")) from None


def pick_window(
    screen: ScreenReader, driver: InputDriver, tell: Callable[[str], None], prompt: str
) -> Search[int]:
    """Have the user click a window, which does not get that click."""
    while not driver.take_pointer():
        yield from _wait_a_tick(screen)
    tell(prompt)
    while screen.clicked is None:
        yield from _wait_a_tick(screen)
    driver.let_pointer_go()
    return screen.clicked or screen.root


def _wait_a_tick(screen: ScreenReader) -> Search[None]:
    """Wait briefly for an event, and stop the run if Escape was pressed."""
    screen.wait(TICK_SECONDS)
    if screen.has_key:
        raise StopError(sentence("stoppedByEscape"))
    yield


def has_dialog(screen: ScreenReader, game: GameWindow) -> bool:
    """Whether the game has a dialog open, which would take the keys meant for the field."""
    return any(
        screen.client_of(shell) == screen.client_of(game.shell)
        and shell != game.shell
        and name != _HELP_WINDOW
        and screen.is_viewable(shell)
        for shell, name in _shells(screen)
    )


def describe(screen: ScreenReader, top: int) -> str:
    """What to call a window in a message."""
    window, name, kind = next(screen.clients(top), (top, "", ""))
    if kind == OWN_CLASS:
        return sentence("ownWindow")
    if kind != GAME_CLASS:
        name = screen.title(window) or name
    return (
        sentence("namedWindow", name=name) if name else sentence("namelessWindow", id=f"{top:#x}")
    )


def require_box_in_view(screen: ScreenReader, lineage: Sequence[int], box: Area) -> None:
    """Stop the run unless the first window of `lineage` fills this part of the screen."""
    if not screen.is_viewable(lineage[0]):
        raise StopError(sentence("gameHidden"))
    *around, whole_screen = map(screen.box, lineage[1:])
    if not all(each.holds(box) for each in around):
        raise StopError(sentence("fieldScrolled"))
    if not whole_screen.holds(box):
        raise StopError(sentence("fieldOffScreen"))
    while cover := screen.window_over(lineage, box):
        if not screen.hide_if_tooltip(cover):
            raise StopError(sentence("fieldCovered", window=describe(screen, cover)))


def corner_complaint(screen: ScreenReader, window: int) -> StopError:
    return StopError(sentence("cornerCovered", window=describe(screen, window)))


def require_free_corner(screen: ScreenReader) -> Search[None]:
    """Try whether a pixel like the game's stays on top of what is in the corner.

    This only warns early. Each reading of the game's own pixel is checked again.
    """
    with suppress(WindowGone):
        below = screen.top_left_window()
        if not below or screen.box(below)[2:] == (1, 1):
            return
        if any(kind in (GAME_CLASS, OWN_CLASS) for *_, kind in screen.clients(below)):
            return
        probe = ScreenPixel(screen.connection)
        probe.show(True)
        try:
            deadline = time.monotonic() + _RAISING_SECONDS
            while screen.client_of(top := screen.top_left_window()) == screen.own_client:
                if time.monotonic() > deadline:
                    return
                yield from _wait_a_tick(screen)
            raise corner_complaint(screen, top)
        finally:
            for window in screen.children(screen.root):
                if screen.client_of(window) == screen.own_client:
                    screen.connection.window(window).destroy()
