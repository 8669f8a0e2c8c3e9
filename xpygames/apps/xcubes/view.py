"""The widget that shows a puzzle: its layers side by side, and its bricks sliding."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise
from math import log

from xpygames.apps.xcubes.bricks import Arrow, Brick, numeral_lines
from xpygames.apps.xcubes.layout import Layout, arrangements
from xpygames.rules.cubes import DOWN, RIGHT, SPACE, Puzzle
from xpygames.xaw.parts.drawn import with_contrast
from xpygames.xaw.parts.withfont import WithFont
from xpygames.xaw.simple import Simple
from xpygames.xt.background import paint_background
from xpygames.xt.bitmap import Rectangle
from xpygames.xt.color import BLACK, WHITE, Color
from xpygames.xt.converters import BOOLEAN, INT, PIXEL, STRING, words
from xpygames.xt.core import Core, Size
from xpygames.xt.events import Event
from xpygames.xt.fonts import Font
from xpygames.xt.input.pointerpath import PointerPath
from xpygames.xt.loop import Timer
from xpygames.xt.resources import Resource

FRAMES = 8
SCHEMES = ("layer", "row", "fringe")

_USUAL_SIDE, _USUAL_WIDTH, _USUAL_HEIGHT = 60, 1100, 520
# The height of the widgets above and below, which must not make the opening window a tall one.
_CONTROLS = 170
_LARGEST_TEXT_SCALE = 8
_LARGEST_NUMERAL = 250
# Each size of an outline font must be rendered, so a window that is dragged goes by steps.
_TEXT_STEP = 1.1


def make_monochrome(widget: Core) -> None:
    """Give a widget and all within it black and white, whatever their resources say."""
    is_dark = widget.app.reverse_video or widget.app.has_dark_look
    ink, ground = (WHITE, BLACK) if is_dark else (BLACK, WHITE)
    colors = {"foreground": ink, "border_color": ink, "background": ground}
    widget.set_values(**{name: colors[name] for name in colors.keys() & widget.resources})
    for child in widget.children:
        make_monochrome(child)


def _band_color(number: int) -> Resource[Color]:
    return Resource(f"band{number}Color", "BandColor", PIXEL, "XtDefaultBackground")


class CubesView(Simple, WithFont):
    """The picture of a puzzle. It is told what has moved, and never moves a brick itself."""

    must_be_readable = True
    class_name = "Cubes"

    brick_color = Resource("brickColor", "BrickColor", PIXEL, "XtDefaultBackground")
    back_color = Resource("backColor", "BackColor", PIXEL, "XtDefaultBackground")
    # The C xcubes has these two. Its blockColor is our brickColor.
    block_color = Resource("blockColor", "BlockColor", PIXEL, "XtDefaultBackground")
    text_color = Resource("textColor", "TextColor", PIXEL, "XtDefaultForeground")
    layer_label = Resource("layerLabel", "LayerLabel", STRING, "%d")
    delay = Resource("delay", "Delay", INT, 12, limits=(0, 1000))
    hover = Resource("hover", "Hover", BOOLEAN, False)
    scheme = Resource("scheme", "Scheme", words("Scheme", *SCHEMES), "layer")
    band1_color, band2_color, band3_color, band4_color = map(_band_color, range(1, 5))
    band5_color, band6_color, band7_color, band8_color = map(_band_color, range(5, 9))

    def __init__(self, parent: Core, puzzle: Puzzle, base: int, is_mono: bool) -> None:
        self._puzzle, self._base, self._is_mono = puzzle, base, is_mono
        self._buffer = 0
        self._buffer_size = (0, 0)
        self._movable: dict[int, int] = {}
        self._hinted: int | None = None
        self._trail: list[int] = []
        self._slide: Timer | None = None
        self._fonts: dict[tuple[Font, int], Font] = {}
        self._is_smooth = self._hides_bricks = False
        self._path = PointerPath()
        self.on_enter: Callable[[int, int], None] = lambda place, time: None
        """With `hover`, it is told of each place that the pointer enters, and when."""
        super().__init__(parent, "cubes")
        self.size_for_puzzle()

    # Colours

    def _shade(self, layer: int) -> Color:
        """Bricks are shaded by the layer that they belong in, unless the user gave one colour."""
        if self._is_mono:
            return self.ground()
        chosen = self.chosen & {"brick_color", "block_color"}
        front = self.block_color if chosen == {"block_color"} else self.brick_color
        if chosen and "back_color" not in self.chosen:
            return front
        shade = front.mix(self.back_color, layer / max(1, self._puzzle.box.z - 1))
        if self.chosen & {"text_color", "back_color"} == {"text_color"}:
            return shade.readable_on(self.text_color)
        return shade

    def _shade_of(self, number: int) -> Color:
        """Colour a brick by where it belongs. A fringe is the first row and column that remain."""
        box = self._puzzle.box
        _, y, z = home = box.coordinates(number - 1)
        if self.scheme == "layer" or self._is_mono:
            return self._shade(z)
        fringe = min((at for at, side in zip(home, box, strict=True) if side > 1), default=0)
        band = fringe if self.scheme == "fringe" else (z * box.y + y) % 8
        shade: Color = getattr(self, f"band{band + 1}_color")
        is_ours = f"band{band + 1}_color" not in self.chosen
        return (
            shade.readable_on(self.text_color) if is_ours and "text_color" in self.chosen else shade
        )

    def _tray_color(self) -> Color:
        return self.ground() if self._is_mono else self.ground().mix(self.ground().opposite, 0.22)

    def _ink_on(self, shade: Color) -> Color:
        if "text_color" in self.chosen and not self._is_mono:
            return self.text_color
        return with_contrast(self.ink(), shade)

    def _brick(self, place: int, direction: int | None) -> Brick:
        number = self._puzzle.tiles[place]
        shade = self._shade_of(number)
        ink = self._ink_on(shade)
        border = self.border_color if self._is_mono or "border_color" in self.chosen else BLACK
        if place == self._hinted:
            shade, ink = ink, shade
        return Brick(
            numeral_lines(number, self._base), shade, ink, border, direction, self._is_smooth
        )

    def why_ignored(self, attribute: str) -> str:
        if self._is_mono and attribute.endswith("_color"):
            return "mono is on"
        if attribute == "block_color" and "brick_color" in self.chosen:
            return "brickColor is set"
        # The bricks have borders, whether or not the widget has.
        return "" if attribute == "border_color" else super().why_ignored(attribute)

    def present_value(self, attribute: str) -> object:
        front = self._shade(0)
        shown = {
            "brick_color": front,
            "block_color": front,
            "back_color": self._shade(max(1, self._puzzle.box.z - 1)),
            "text_color": self._ink_on(front),
            "border_color": self._brick(0, None).border,
        }
        return shown.get(attribute, super().present_value(attribute))

    def colors_in_use(self) -> list[Color]:
        shades = dict.fromkeys(map(self._shade_of, range(1, self._puzzle.box.size + 1)))
        return [*super().colors_in_use(), self._tray_color(), BLACK, self.text_color, *shades]

    # Geometry

    def _text_size(self) -> Size:
        """The room that the largest numeral takes."""
        lines = numeral_lines(max(1, self._puzzle.box.size - 1), self._base)
        return self.main_font.width("0" * len(lines[0])), self.main_font.height * len(lines)

    def _legible_side(self) -> int:
        return max(self._text_size()) + self.app.scaled(6)

    def _arrangements(self, is_wide: bool) -> list[Layout]:
        return arrangements(self._puzzle.box, is_wide, self.app.magnify, self.main_font.height)

    def _best_layout(self, size: Size, is_wide: bool) -> Layout:
        """The layers wrap into more lines only where one line would make the numbers too small."""
        layouts = [layout.fit(*size) for layout in self._arrangements(is_wide)]
        legible = (layout for layout in layouts if layout.brick_side >= self._legible_side())
        return next(legible, max(layouts, key=lambda layout: layout.brick_side))

    def size_for_puzzle(self) -> None:
        """Choose the size to open with. Later puzzles are scaled to the window."""
        scaled = self.app.scaled
        layout = self._best_layout((scaled(_USUAL_WIDTH), scaled(_USUAL_HEIGHT)), True)
        side = max(min(layout.brick_side, scaled(_USUAL_SIDE)), self._legible_side())
        width, height = layout.size_for(side)
        self._opening_side, self._opening_height = side, height
        wide_enough = height + scaled(_CONTROLS) if self._puzzle.box.z > 1 else 0
        self.wanted_size = self.width or max(width, wide_enough), self.height or height

    def minimum_size(self) -> Size:
        return (self.app.scaled(_USUAL_SIDE),) * 2

    def place_at(self, x: int, y: int) -> int | None:
        return self._layout.place_at(x, y)

    def lay_out(self) -> None:
        self._layout = self._best_layout(
            (self.width, self.height), self.shell.width >= self.shell.height
        )
        side = self._layout.brick_side
        has_grown = side > self._opening_side and self.height > self._opening_height
        self._is_smooth = has_grown or self.app.magnify != 1 or self.main_font.is_outline
        self._numeral_font = self._font_for_bricks(side)
        if self.window_id:
            self._paint_all()

    def _font_for_bricks(self, side: int) -> Font:
        """An outline font where the look is smooth, unless the user chose a core font."""
        font, (width, height) = self.main_font, self._text_size()
        scale = max(1, min(0.62 * side / max(1, width), 0.5 * side / height))
        stepped = _TEXT_STEP ** int(
            log(max(1, min(scale, _LARGEST_NUMERAL / font.height)), _TEXT_STEP)
        )
        if font.is_outline:
            return font.magnified(stepped)
        if self._is_smooth and "font" not in self.chosen:
            outline = self.app.fonts.outline_like(font, stepped)
            if outline:
                return outline
        whole = min(int(scale), _LARGEST_TEXT_SCALE)
        return self._fonts.setdefault((font, whole), font.magnified(font.scale * whole))

    def values_changed(self, attributes: set[str]) -> None:
        super().values_changed(attributes)
        if self.window_id:
            self._path = PointerPath()
            self.window.change_attributes(event_mask=self.event_mask())
            self.lay_out()

    # Hovering. It is no translation: after button 3, the wait for a double click hides all motion.

    def event_mask(self) -> int:
        return super().event_mask() | (PointerPath.EVENT_MASK if self.hover else 0)

    def handle_event(self, event: Event) -> bool:
        if self.hover and (line := self._path.follow(event)):
            start, end = line
            places = self._layout.places_entered(start, end) if start else [self.place_at(*end)]
            for place in places:
                if place is not None:
                    self.on_enter(place, event.time)
        return super().handle_event(event)

    # What is shown

    def show(self, puzzle: Puzzle) -> None:
        self._puzzle, self._hinted = puzzle, None
        self.app.colormap.reserve(*self.colors_in_use())
        if self.window_id:
            self.lay_out()

    def hide_bricks(self, is_hidden: bool) -> None:
        if is_hidden != self._hides_bricks:
            self._hides_bricks = is_hidden
            self.show(self._puzzle)

    def point_at(self, place: int) -> None:
        self._hinted = place
        self._paint([place])

    def follow(self, trail: list[int]) -> None:
        """Show that the space has gone along these places. Only a straight trail can slide."""
        stale = {
            *self._movable,
            *self._trail,
            *trail,
            *([] if self._hinted is None else [self._hinted]),
        }
        self._stop_sliding()
        self._hinted = None
        self._movable = self._find_movable()
        is_straight = len({after - before for before, after in pairwise(trail)}) == 1
        if is_straight and self.delay and not self.hover:
            self._trail = trail
            self._paint({*stale, *self._movable}.difference(trail))
            self._paint_frame(1)
        else:
            self._paint({*stale, *self._movable})

    def _stop_sliding(self) -> None:
        if self._slide:
            self._slide.cancel()
        self._trail = []

    def _find_movable(self) -> dict[int, int]:
        """The bricks that are in line with the space, and the direction in which each would go."""
        box, movable = self._puzzle.box, {}
        for direction in range(6):
            place = box.mover(self._puzzle.space, direction)
            while place is not None:
                movable[place] = direction
                place = box.mover(place, direction)
        return movable

    # Painting goes to a pixmap first, so that nothing flickers.

    def draw(self) -> None:
        if self._buffer:
            self._publish([(0, 0, self.width, self.height)])
        else:
            self._paint_all()

    def _publish(self, areas: Iterable[Rectangle]) -> None:
        for area in areas:
            self.app.canvas.copy(self._buffer, self.window_id, area)
        self.draw_display_list()

    def _paint_all(self) -> None:
        canvas, size = self.app.canvas, (self.width, self.height)
        if size != self._buffer_size:
            if self._buffer:
                canvas.free_pixmap(self._buffer)
            self._buffer, self._buffer_size = canvas.new_pixmap(*size), size
        self._stop_sliding()
        self._movable = self._find_movable()
        paint_background(self, self._buffer, *size)
        for layer in range(self._puzzle.box.z):
            self._paint_tray(layer)
        for place in range(self._puzzle.box.size):
            self._paint_brick(place, self._layout.slot(place))
        self.draw()

    def _paint_tray(self, layer: int) -> None:
        canvas, layout, buffer, ink = self.app.canvas, self._layout, self._buffer, self.ink()
        (x, y, width, height), rim, unit = layout.tray(layer), layout.rim, self.app.scaled(1)
        outside = (x - rim, y - rim, width + 2 * rim, height + 2 * rim)
        canvas.fill(buffer, self._tray_color(), [outside])
        canvas.frame(buffer, ink, outside, unit)
        if not layout.caption:
            return
        text = self.layer_label.replace("%d", str(layer + 1))
        text = text if self.main_font.width(text) <= outside[2] else str(layer + 1)
        left = x + (width - self.main_font.width(text)) // 2
        canvas.text(
            buffer,
            ink,
            self.main_font,
            left,
            y - rim - self.app.scaled(2) - self.main_font.descent,
            text,
        )
        if layer + 1 < self._puzzle.box.z:
            reach = rim + layout.gap - self.app.scaled(4)
            tip = (
                (x + width + reach, y + height // 2)
                if layout.is_wide
                else (x + width // 2, y + height + reach)
            )
            arrow = Arrow(RIGHT if layout.is_wide else DOWN, *tip, self.app.scaled(6))
            arrow.draw(canvas, buffer, ink, self.ground(), self._is_smooth)

    def _paint_brick(self, place: int, slot: Rectangle, is_resting: bool = True) -> None:
        if self._puzzle.tiles[place] != SPACE and not self._hides_bricks:
            brick = self._brick(place, self._movable.get(place) if is_resting else None)
            brick.draw(
                self.app.canvas, self._buffer, slot, self._numeral_font, self._layout.is_wide
            )

    def _paint(self, places: Iterable[int]) -> None:
        if self._buffer:
            slots = {place: self._layout.slot(place) for place in places}
            self.app.canvas.fill(self._buffer, self._tray_color(), list(slots.values()))
            for place, slot in slots.items():
                self._paint_brick(place, slot)
            self._publish(slots.values())

    def _paint_frame(self, frame: int) -> None:
        trail, box = self._trail, self._puzzle.box
        if frame == FRAMES or not self._buffer:
            self._trail = []
            self._paint(trail)
            return
        slots, share = [self._layout.slot(place) for place in trail], frame / FRAMES
        self.app.canvas.fill(self._buffer, self._tray_color(), slots)
        changes_layer = box.coordinates(trail[0])[2] != box.coordinates(trail[-1])[2]
        for place, end, start in zip(trail, slots, slots[1:], strict=False):
            if changes_layer:  # it shrinks away in one layer, then grows in the other
                x, y, side, _ = start if share < 0.5 else end
                inset = round(side * min(share, 1 - share))
                slot = (x + inset, y + inset, side - 2 * inset, side - 2 * inset)
            else:
                x, y = (round(a + (b - a) * share) for a, b in zip(start[:2], end[:2], strict=True))
                slot = (x, y, *end[2:])
            self._paint_brick(place, slot, is_resting=False)
        self._publish(slots)
        self._slide = self.app.loop.call_later(
            self.delay / 1000, lambda: self._paint_frame(frame + 1)
        )
