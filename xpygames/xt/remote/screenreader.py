"""Other clients' windows from outside: their tree, places, pixels and changes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from Xlib import X, Xatom, error
from Xlib.protocol import request

from xpygames.pixels import Area, Planes, cut
from xpygames.xt.color import Color
from xpygames.xt.connection import Connection, PackedQuestion, answer, ignore_error, property_bytes
from xpygames.xt.input.hover import TOOLTIP, WINDOW_TYPE
from xpygames.xt.server import packed

WindowGone = error.XError
"""Raised by a question about a window that no longer exists, or cannot be seen."""

_REPLY_HEAD = 32
_MOST_COLORS_ASKED = 4096
_EIGHT_BITS_EACH = (0xFF0000, 0xFF00, 0xFF)
_LONGEST_NAME = 200
_DEEPEST_FRAME = 4
_REARRANGEMENTS = {
    *(X.MapNotify, X.UnmapNotify, X.DestroyNotify, X.ReparentNotify),
    *(X.ConfigureNotify, X.GravityNotify, X.CirculateNotify),
}


class Image(NamedTuple):
    """A screenshot of part of a window, in the server's own pixel format."""

    data: bytes
    height: int
    pixel_size: int
    """In bytes."""

    def cut(self, box: Area) -> bytes:
        """The pixels of a part, row after row."""
        in_bytes = box._replace(x=box.x * self.pixel_size, width=box.width * self.pixel_size)
        return cut(self.data, len(self.data) // self.height, in_bytes)


def top_left_window(connection: Connection) -> int:
    """The top window at the screen's first pixel, or 0."""
    return int(connection.root.translate_coords(connection.root.id, 0, 0).child)


class ScreenReader:
    """Reads the tree, places and pixels of other clients' windows, and notices changes.

    It takes all events of its connection, and so needs one of its own.
    """

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.root = connection.root.id
        self.own_client: int = connection.info.resource_id_base
        self.is_rearranged = False
        """Whether a child of a watched window has moved, come or gone. Callers reset it."""
        self.has_key = False
        """Whether a grabbed key was pressed."""
        self.clicked: int | None = None
        """The top window on which button 1 was released during a grab. The wheel picks none."""
        self._last_ping = self._last_pong = self.own_client
        self._known_colors: dict[bytes, bytes] = {}
        depth = connection.screen.root_depth
        self._planes = (1 << depth) - 1
        formats = connection.info.pixmap_formats
        self.pixel_size: int = next(f.bits_per_pixel for f in formats if f.depth == depth) // 8
        connection.set_error_handler(ignore_error)
        self.watch(self.root)

    # The tree

    def children(self, window: int) -> list[int]:
        """A window's children in stacking order, the lowest first."""
        return list(answer(self.connection.ask(request.QueryTree, window=window)).children)

    def lineage(self, window: int) -> list[int]:
        """The window, its parent, and so on up to the root."""
        found = [window]
        while found[-1] != self.root:
            found.append(answer(self.connection.ask(request.QueryTree, window=found[-1])).parent)
        return found

    def client_of(self, window: int) -> int:
        return self.connection.client_of(window)

    def clients(self, top: int) -> Iterator[tuple[int, str, str]]:
        """The windows with a WM_CLASS in or below `top`, with their instance and class."""
        connection, layer = self.connection, [top]
        for _ in range(_DEEPEST_FRAME + 1):
            classes = [connection.ask_for_property(w, Xatom.WM_CLASS, _LONGEST_NAME) for w in layer]
            trees = [connection.ask(request.QueryTree, window=window) for window in layer]
            questions, layer = zip(layer, classes, trees, strict=True), []
            for window, names, tree in questions:
                try:
                    text, children = property_bytes(names), answer(tree).children
                except WindowGone:
                    continue
                # A frame may have a class too, as under i3, but then holds another client's window.
                is_frame = any(self.client_of(each) != self.client_of(window) for each in children)
                if text is None or is_frame:
                    layer += children
                else:
                    instance, class_name, *_rest = (text.decode("latin-1") + "\0").split("\0")
                    yield window, instance, class_name

    def title(self, window: int) -> str:
        question = self.connection.ask_for_property(window, Xatom.WM_NAME, _LONGEST_NAME)
        return (property_bytes(question) or b"").decode("latin-1")

    # Places

    def box(self, window: int) -> Area:
        """Where a window is on the screen, without its border."""
        size = self.connection.ask(request.GetGeometry, drawable=window)
        corner = self.connection.root.translate_coords(window, 0, 0)
        return Area(corner.x, corner.y, answer(size).width, size.height)

    def is_viewable(self, window: int) -> bool:
        return bool(self.connection.window(window).get_attributes().map_state == X.IsViewable)

    def can_be_read(self, window: int) -> bool:
        """Whether a window is shown, and has pixels that `planes` understands."""
        size = self.connection.ask(request.GetGeometry, drawable=window)
        depths = (self.connection.screen.root_depth, 8 * self.pixel_size)
        return self.is_viewable(window) and answer(size).depth in depths

    def is_unmanaged(self, window: int) -> bool:
        """Whether window managers leave it alone, as they do menus and tips."""
        return bool(self.connection.window(window).get_attributes().override_redirect)

    def child_at(self, window: int, x: int, y: int) -> int:
        """The child of a window at a place on the screen, or 0."""
        return int(self.connection.window(window).translate_coords(self.root, x, y).child)

    def top_left_window(self) -> int:
        return top_left_window(self.connection)

    def window_over(self, lineage: Sequence[int], box: Area) -> int:
        """A window that hides a part of `box` in the first window of `lineage`, or 0."""
        ask = self.connection.ask
        for window, parent in pairwise(lineage):
            siblings, origin = self.children(parent), self.box(parent)
            above = [
                (
                    s,
                    ask(request.GetWindowAttributes, window=s),
                    ask(request.GetGeometry, drawable=s),
                )
                for s in reversed(siblings[siblings.index(window) + 1 :])
            ]
            for sibling, state, place in above:
                if answer(state).map_state == X.IsViewable and state.win_class == X.InputOutput:
                    borders = 2 * answer(place).border_width
                    corner = (origin.x + place.x, origin.y + place.y)
                    if box.meets(Area(*corner, place.width + borders, place.height + borders)):
                        return sibling
        return 0

    def hide_if_tooltip(self, window: int) -> bool:
        """Take down a tip, as the first move of the pointer would. Say whether it was one."""
        atom, cover = self.connection.atom, self.connection.window(window)
        kinds = cover.get_property(atom(WINDOW_TYPE), Xatom.ATOM, 0, 1)
        if not (kinds and atom(TOOLTIP) in kinds.value):
            return False
        cover.unmap()
        return not self.is_viewable(window)

    # Pixels

    def ask_for_image(self, window: int, box: Area) -> PackedQuestion:
        return PackedQuestion(self.connection, packed.get_image(window, box, self._planes))

    def image_from(self, question: PackedQuestion, height: int) -> Image:
        return Image(question.read()[_REPLY_HEAD:], height, self.pixel_size)

    def image(self, window: int, box: Area) -> Image:
        return self.image_from(self.ask_for_image(window, box), box.height)

    def _value_of(self, pixel: bytes) -> int:
        is_little = self.connection.info.image_byte_order == X.LSBFirst
        return int.from_bytes(pixel, "little" if is_little else "big")

    def colors(self, pixels: Sequence[bytes]) -> list[Color]:
        """What these pixels of an image look like."""
        values = list(map(self._value_of, pixels))
        colormap = self.connection.screen.default_colormap
        found = answer(self.connection.ask(request.QueryColors, cmap=colormap, pixels=values))
        return [Color(each.red, each.green, each.blue) for each in found.colors]

    def planes(self, pixels: bytes) -> Planes:
        """The colours of pixels that Image.cut has given, whatever the screen's depth."""
        visual, step = self.connection.root_visual(), self.pixel_size
        if step == 4 and (visual.red_mask, visual.green_mask, visual.blue_mask) == _EIGHT_BITS_EACH:
            if self.connection.info.image_byte_order == X.LSBFirst:
                return pixels[2::4], pixels[1::4], pixels[::4]
            return pixels[1::4], pixels[2::4], pixels[3::4]
        each = [pixels[at : at + step] for at in range(0, len(pixels), step)]
        new = list(set(each).difference(self._known_colors))
        for start in range(0, len(new), _MOST_COLORS_ASKED):
            some = new[start : start + _MOST_COLORS_ASKED]
            for pixel, color in zip(some, self.colors(some), strict=True):
                self._known_colors[pixel] = bytes(level >> 8 for level in color)
        mixed = b"".join(map(self._known_colors.__getitem__, each))
        return mixed[::3], mixed[1::3], mixed[2::3]

    def is_white(self, question: PackedQuestion) -> bool | None:
        """Whether an image of one pixel is white. None if it is neither white nor black."""
        screen = self.connection.screen
        pixel = self._value_of(self.image_from(question, 1).data[: self.pixel_size])
        shades = {screen.white_pixel & self._planes: True, screen.black_pixel & self._planes: False}
        return shades.get(pixel)

    # Events

    def watch(self, window: int) -> None:
        """From now on, set is_rearranged when a child of this window changes."""
        self.connection.window(window).change_attributes(event_mask=X.SubstructureNotifyMask)

    def send_message(self, window: int, kind: str, first: int = 0, second: int = 0) -> None:
        """Send a ClientMessage to the window's owner."""
        message_type, numbers = self.connection.atom(kind), (first, second, window, 0, 0)
        self.connection.send_packed(packed.send_client_message(window, message_type, numbers))

    def ping(self, window: int) -> None:
        self._last_ping += 1
        self.send_message(
            window, "WM_PROTOCOLS", self.connection.atom("_NET_WM_PING"), self._last_ping
        )

    @property
    def has_pong(self) -> bool:
        """Whether the last ping's window has handled all that came before it."""
        return bool(self._last_pong == self._last_ping)

    def wait(self, seconds: float) -> None:
        """Wait for any event, but no longer than this, and take note of what has come."""
        connection = self.connection
        connection.flush()
        connection.receive(0 if connection.event_queue else seconds)
        self.take_events()

    def take_events(self) -> None:
        """Take note of the events that have come already, without waiting."""
        queue = self.connection.event_queue
        for event in queue:
            if event.type == X.ClientMessage and event.data[1][1] == self._last_ping:
                self._last_pong = self._last_ping
            elif event.type in _REARRANGEMENTS:
                self.is_rearranged = True
            elif event.type == X.KeyPress:
                self.has_key = True
            elif event.type == X.ButtonRelease and event.detail == X.Button1:
                self.clicked = event.child
        queue.clear()
