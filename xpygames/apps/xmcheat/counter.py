"""Reading the game's mine counter, where its digits are those of a font that we know."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import dist
from typing import NamedTuple

from xpygames.apps.xmcheat.finder import GameWindow
from xpygames.xt.fonts import Font, Fonts
from xpygames.xt.remote.screenreader import Box, ScreenReader

_WIDEST_COUNTER = 8
"""As a multiple of its height. The status line is wider."""
_PLAIN_MARGINS = 4
"""What a label adds to the height of its font, without magnification."""
_MOST_COLORS = 512


class SeenLabel(NamedTuple):
    """A label's size, and how far each pixel's colour is from that of its ground."""

    box: Box
    ink: dict[tuple[int, int], float]


def _see(screen: ScreenReader, label: int, box: Box) -> SeenLabel:
    whole, step = Box(0, 0, box.width, box.height), screen.pixel_size
    data = screen.image(label, whole).cut(whole)
    pixels = [data[at : at + step] for at in range(0, len(data), step)]
    used = list(dict.fromkeys(pixels))
    if len(used) > _MOST_COLORS:
        return SeenLabel(box, {})
    colors = screen.colors(used)
    strengths = {pixel: dist(color, colors[0]) for pixel, color in zip(used, colors, strict=True)}
    inked = ((at, pixel) for at, pixel in enumerate(pixels) if pixel != used[0])
    return SeenLabel(box, {(at % box.width, at // box.width): strengths[p] for at, p in inked})


def see_labels(screen: ScreenReader, game: GameWindow) -> list[SeenLabel]:
    """Those in full view that could be a counter, in the order in which they were made."""
    around = game.lineage[game.lineage.index(game.shell) - 1 :]
    labels, frames = [], list(map(screen.box, around))
    for label in sorted(set(screen.children(around[0])) - set(game.lineage)):
        box = screen.box(label)
        is_in_view = screen.is_viewable(label) and all(frame.holds(box) for frame in frames)
        is_narrow = box.width <= _WIDEST_COUNTER * box.height
        if is_in_view and is_narrow and not screen.window_over([label, *around], box):
            labels.append(_see(screen, label, box))
    return labels


def _likely_fonts(fonts: Fonts, names: Iterable[str], height: int) -> Iterator[Font | None]:
    """The named ones, and then the default font at the scales that make a label so high."""
    yield from map(fonts.open, dict.fromkeys(names))
    classic = fonts.default("fixed", 1)
    advance = classic.width("0")
    likeliest = round(advance * height / (classic.height + _PLAIN_MARGINS))
    for each in (likeliest, likeliest - 1, likeliest + 1):
        if each >= advance:
            yield fonts.outline_like(classic, each / advance)


def count_in(
    labels: list[SeenLabel], screen: ScreenReader, fonts: Fonts, font_names: Iterable[str]
) -> int | None:
    """Mines less flags, or None if there is any doubt."""
    from xpygames.apps.xmcheat.digits import read_number, signs_of  # Cheat never needs them

    signs, height = [], min((box.height for box, _ in labels), default=0)
    for font in filter(None, _likely_fonts(fonts, font_names, height)):
        signs += signs_of(screen.connection, font)
        readings = (read_number(ink, box.width, signs) for box, ink in labels)
        numbers = [number for number in readings if number is not None]
        # The toolkit makes the clock's window before the counter's. One alone could be either.
        if len(numbers) == 2:
            return numbers[1]
    return None


def read_counter(screen: ScreenReader, game: GameWindow, font_names: Iterable[str]) -> int | None:
    """Both steps at once, for a caller that has no fonts open."""
    return count_in(see_labels(screen, game), screen, Fonts(screen.connection), font_names)
