"""Reading the game's mine counter, where its digits are exactly those of a font that we know."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby

from xpygames.apps.xmcheat.finder import GameWindow
from xpygames.xt.fonts import Fonts
from xpygames.xt.glyphs import Glyphs
from xpygames.xt.remote.screenreader import Box, ScreenReader
from xpygames.xt.scale import LARGEST_MAGNIFY

_Shape = frozenset[tuple[int, int]]
_WIDEST_COUNTER = 8
"""As a multiple of its height. The status line is wider."""


def _shape(points: list[tuple[int, int]], scale: int = 1) -> _Shape:
    """The points moved to the origin and magnified, so that equal glyphs compare equal."""
    left, top = min(x for x, _ in points), min(y for _, y in points)
    return frozenset(
        ((x - left) * scale + right, (y - top) * scale + down)
        for x, y in points
        for right in range(scale)
        for down in range(scale)
    )


def _signs(screen: ScreenReader, font_names: Iterable[str]) -> dict[_Shape, str]:
    """The digit or minus sign that each shape is, in these fonts at every magnification."""
    signs: dict[_Shape, str] = {}
    for font in filter(None, map(Fonts(screen.connection).open, set(font_names))):
        glyphs = Glyphs(screen.connection, font)
        for sign in "-0123456789":
            runs = glyphs.rectangles(sign, 0, 0)
            if points := [(x + i, y) for x, y, width, _ in runs for i in range(width)]:
                signs |= {_shape(points, n + 1): sign for n in range(LARGEST_MAGNIFY)}
    return signs


def _number(screen: ScreenReader, label: int, box: Box, signs: dict[_Shape, str]) -> int | None:
    """The number that a label shows, or None if it shows anything else."""
    whole, step = Box(0, 0, box.width, box.height), screen.pixel_size
    data = screen.image(label, whole).cut(whole)
    columns: list[list[tuple[int, int]]] = [[] for _ in range(box.width)]
    for at in range(0, len(data), step):
        if data[at : at + step] != data[:step]:
            y, x = divmod(at // step, box.width)
            columns[x].append((x, y))
    inked_runs = [list(group) for has_ink, group in groupby(columns, bool) if has_ink]
    text = "".join(signs.get(_shape([p for column in b for p in column]), "?") for b in inked_runs)
    # With no room for another digit, the label may have cut one off.
    if not re.fullmatch(r"-?\d+", text) or any(columns[-max(map(len, inked_runs)) :]):
        return None
    return int(text)


def read_counter(screen: ScreenReader, game: GameWindow, font_names: Iterable[str]) -> int | None:
    """Mines less flags, or None if there is any doubt."""
    around = game.lineage[game.lineage.index(game.shell) - 1 :]
    signs, numbers, frames = _signs(screen, font_names), [], list(map(screen.box, around))
    for label in sorted(set(screen.children(around[0])) - set(game.lineage)):
        box = screen.box(label)
        is_in_view = screen.is_viewable(label) and all(frame.holds(box) for frame in frames)
        if is_in_view and box.width <= _WIDEST_COUNTER * box.height:
            number = _number(screen, label, box, signs)
            if number is not None and not screen.window_over([label, *around], box):
                numbers.append(number)
    # The toolkit makes the clock's window before the counter's. One alone could be either.
    return numbers[1] if len(numbers) == 2 else None
