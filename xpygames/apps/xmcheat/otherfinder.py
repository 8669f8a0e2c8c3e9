"""Finding the field of any minesweeper on the screen, by its pixels."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from xpygames.apps.xmcheat import finder
from xpygames.apps.xmcheat.finder import GameWindow
from xpygames.apps.xmcheat.outcome import StopError
from xpygames.pixels import Area
from xpygames.rules.board import MINE
from xpygames.sentences import sentence
from xpygames.sight.fieldreader import FieldReader, UnsureError
from xpygames.sight.lattice import Lattice, find_lattice
from xpygames.sight.looks import Look, look_of
from xpygames.sight.picture import Picture
from xpygames.solvers.search import Search
from xpygames.xt.remote.inputdriver import InputDriver
from xpygames.xt.remote.screenreader import Image, ScreenReader, WindowGone

_OUR_OTHER_CLASSES = (finder.GAME_CLASS, finder.OWN_CLASS, "XMines", "Cubes")
_SUPER_MINE_CLASS = "XSuperMine"


class OtherGame(NamedTuple):
    """A field of cells in the window of a program that we know nothing about."""

    shell: int
    shell_box: Area
    lineage: list[int]
    """The innermost window that holds the field, and each one around it."""
    lattice: Lattice
    """In the coordinates of the screen."""
    reader: FieldReader
    is_ours: bool
    """Whether its class is xsupermine's. By pixels alone, any grid passes for a new game."""

    def require_in_view(self, screen: ScreenReader) -> None:
        """Stop the run unless the field is in view, with a margin in case a row is hidden."""
        (x, y, width, height), across, down = self.lattice.box, *self.lattice[2:4]
        wider = Area(x - across, y - down, width + 2 * across, height + 2 * down)
        finder.require_box_in_view(screen, self.lineage, wider.within(screen.box(self.lineage[0])))

    def image_of(self, screen: ScreenReader, box: Area) -> Image:
        return screen.image(self.shell, box.moved(-self.shell_box.x, -self.shell_box.y))

    def tiles_in(self, image: Image) -> list[bytes]:
        """`image` is that of the whole lattice."""
        lattice, (left, top, *_) = self.lattice, self.lattice.box
        size = lattice.width, lattice.height
        return [
            image.cut(Area(x - left, y - top, *size)) for y in lattice.tops for x in lattice.lefts
        ]


def find_any_game(
    screen: ScreenReader,
    driver: InputDriver,
    tell: Callable[[str], None],
    window: int,
    only_looks: bool,
) -> Search[GameWindow | OtherGame]:
    """Find the game in `window`, or else the only one on the screen, or the one that is clicked.

    Another program's window is never taken unasked, unless the run `only_looks`.
    """
    if not window:
        xsweepers = finder.xsweepers(screen)
        playable, doubtful = yield from _other_games(screen)
        games: list[GameWindow | OtherGame]
        games = [*(game for game in xsweepers if screen.is_viewable(game.shell)), *playable]
        if not games and not doubtful:
            raise StopError(sentence("gameIconic") if xsweepers else sentence("noFieldFound"))
        if len(games) > 1:
            prompt = sentence("pickGame", count=len(games))
        else:
            for each in games or doubtful:
                if only_looks or isinstance(each, GameWindow) or each.is_ours:
                    return each
            prompt = sentence("pickOtherProgram")
        window = yield from finder.pick_window(screen, driver, tell, prompt)
    if xsweeper := finder.xsweeper_in(screen, window):
        return xsweeper
    if (top := finder.top_of(screen, window)) == screen.root:
        raise StopError(sentence("rootIsNoGame"))
    shell = next((shell for shell, *_ in screen.clients(top)), top)
    if not screen.is_viewable(shell):
        raise StopError(sentence("gameHidden"))
    if game := _game_in(screen, shell):
        return game
    raise StopError(sentence("noFieldInWindow", window=finder.describe(screen, top)))


def _other_games(screen: ScreenReader) -> Search[tuple[list[OtherGame], list[OtherGame]]]:
    """The fields that can be played, and those that cannot, with the best to complain of first."""
    playable: list[OtherGame] = []
    unreadable: list[OtherGame] = []
    hidden = []
    for top in reversed(screen.children(screen.root)):
        with suppress(WindowGone):
            clients = [(shell, kind) for shell, _, kind in screen.clients(top)]
            for shell, kind in clients or ([] if screen.is_unmanaged(top) else [(top, "")]):
                yield
                if kind in _OUR_OTHER_CLASSES or not (game := _game_in(screen, shell)):
                    continue
                try:
                    game.require_in_view(screen)
                    shown = yield from game.reader.read(
                        game.tiles_in(game.image_of(screen, game.lattice.box))
                    )
                    (unreadable if MINE in shown else playable).append(game)
                except StopError:
                    hidden.append(game)
                except UnsureError:
                    unreadable.append(game)
    return playable, unreadable + hidden


def _game_in(screen: ScreenReader, shell: int) -> OtherGame | None:
    if not screen.can_be_read(shell):
        return None
    shell_box = shown = screen.box(shell)
    for around in screen.lineage(shell)[1:]:
        shown = shown.within(screen.box(around))
    if not shown.width * shown.height:
        return None
    image = screen.image(shell, shown.moved(-shell_box.x, -shell_box.y))
    pixels = image.cut(Area(0, 0, shown.width, shown.height))
    found = find_lattice(Picture(screen.planes(pixels), shown.width))
    if not found:
        return None
    lattice = found.moved(shown.x, shown.y)

    def look_of_tile(tile: bytes) -> Look:
        return look_of(Picture(screen.planes(tile), lattice.width), lattice.inside)

    lineage = screen.lineage(_innermost(screen, shell, lattice))
    reader = FieldReader(lattice.grid, look_of_tile)
    is_ours = any(kind == _SUPER_MINE_CLASS for *_, kind in screen.clients(shell))
    return OtherGame(shell, shell_box, lineage, lattice, reader, is_ours)


def _innermost(screen: ScreenReader, window: int, lattice: Lattice) -> int:
    """The window of the field. If that is larger than the one around it, it is scrolled."""
    first, last = lattice.centre(0), lattice.centre(lattice.grid.size - 1)
    while (child := screen.child_at(window, *first)) and child == screen.child_at(window, *last):
        window = child
    return window
