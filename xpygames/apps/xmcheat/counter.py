"""Reading the game's mine counter, where its digits are those of a font that we know."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import dist
from typing import NamedTuple

from xpygames.apps.xmcheat.digits import read_number, signs_of
from xpygames.apps.xmcheat.finder import GameWindow
from xpygames.pixels import Area
from xpygames.xt.fonts import Font
from xpygames.xt.remote.screenreader import ScreenReader
from xpygames.xt.text.fontloader import DESKTOP_FONT, Fonts

GLANCE_SECONDS = 0.05
"""Between two looks at the labels, while waiting for the clock to show itself."""

_MOST_GLANCES = 26
"""Over a second. They are counted, not timed, since a busy game may be late with its clock."""
_WIDEST_COUNTER = 8
"""As a multiple of its height. The status line is wider."""
_PLAIN_MARGINS = 4
"""What a label adds to the height of its font, without magnification."""
_COLOR_MARGINS = 8
"""The same for the lowest label of the colour look, a menu's button."""
_MOST_COLORS = 512


class SeenLabel(NamedTuple):
    """A label's size, and how far each pixel's colour is from that of its ground."""

    box: Area
    ink: dict[tuple[int, int], float]


def _see(screen: ScreenReader, label: int, box: Area) -> SeenLabel:
    whole, step = Area(0, 0, box.width, box.height), screen.pixel_size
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
    """Find the labels in full view that could be a mine counter."""
    around = game.lineage[game.lineage.index(game.shell) - 1 :]
    labels, frames = [], list(map(screen.box, around))
    for label in set(screen.children(around[0])) - set(game.lineage):
        box = screen.box(label)
        is_in_view = screen.is_viewable(label) and all(frame.holds(box) for frame in frames)
        is_narrow = box.width <= _WIDEST_COUNTER * box.height
        if is_in_view and is_narrow and not screen.window_over([label, *around], box):
            labels.append(_see(screen, label, box))
    return sorted(labels, key=lambda label: label.box)


def _likely_fonts(fonts: Fonts, names: Iterable[str], height: int) -> Iterator[Font | None]:
    """The named ones, and then the default fonts at the scales that make a label so high."""
    yield from map(fonts.open, dict.fromkeys(names))
    yield fonts.open(DESKTOP_FONT)
    scale = height / (fonts.desktop(1).height + _COLOR_MARGINS)
    yield fonts.desktop(max(1, round(4 * scale) / 4))
    classic = fonts.default("fixed", 1)
    advance = classic.width("0")
    likeliest = round(advance * height / (classic.height + _PLAIN_MARGINS))
    for each in (likeliest, likeliest - 1, likeliest + 1):
        if each >= advance:
            yield fonts.outline_like(classic, each / advance)


class CounterWatch:
    """Tells the mine counter from the clock by what the two do, wherever they are.

    On an untouched field the clock shows 0. Otherwise it is the one that moves on by itself.
    """

    def __init__(
        self, screen: ScreenReader, fonts: Fonts, font_names: Iterable[str], is_untouched: bool
    ) -> None:
        self._screen, self._fonts, self._font_names = screen, fonts, list(font_names)
        self._is_untouched = is_untouched
        self._labels: list[SeenLabel] = []
        self._numbers: dict[Area, int] = {}
        self._glances = 0
        self.is_waiting = True
        self.count: int | None = None
        """Mines less flags, or None if there is any doubt."""

    def see(self, labels: list[SeenLabel]) -> bool:
        """Take a look at the labels. Returns whether another one is needed."""
        self._glances += 1
        if self._glances == 1:
            self._numbers = self._read(labels)
            if self._is_untouched and 0 in self._numbers.values():
                self.count = max(self._numbers.values())
        elif labels != self._labels and (now := self._read(labels)).keys() == self._numbers.keys():
            still = [number for box, number in now.items() if number == self._numbers[box]]
            if len(still) == 1 and sum(now.values()) > sum(self._numbers.values()):
                self.count = still[0]
        self._labels = labels
        is_open = bool(self._numbers) and self.count is None
        self.is_waiting = is_open and self._glances < _MOST_GLANCES
        return self.is_waiting

    def _read(self, labels: list[SeenLabel]) -> dict[Area, int]:
        """The two labels that show numbers, or nothing: one alone could be either."""

        signs, height = [], min((box.height for box, _ in labels), default=0)
        for font in filter(None, _likely_fonts(self._fonts, self._font_names, height)):
            signs += signs_of(self._screen.connection, font)
            readings = {box: read_number(ink, box.width, signs) for box, ink in labels}
            numbers = {box: number for box, number in readings.items() if number is not None}
            if len(numbers) == 2:
                return numbers
        return {}
