"""X requests as bytes, for where python-xlib is too slow or lacks the request.

Send one with `Connection.send_packed`, or as a `PackedQuestion` if it has a reply. Each begins with
its opcode, a spare byte, and its length in units of four bytes. An extension's opcode is the one
that QueryExtension gave, and its spare byte says which of its requests is meant.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from struct import Struct, pack

from Xlib import X

from xpygames.xt.bitmap import Rectangle

_CREATE_WINDOW = 1
_CHANGE_WINDOW_ATTRIBUTES = 2
_MAP_WINDOW = 8
_CONFIGURE_WINDOW = 12
_INTERN_ATOM = 16
_CHANGE_PROPERTY = 18
_SEND_EVENT = 25
_GRAB_POINTER = 26
_UNGRAB_POINTER = 27
_GRAB_SERVER = 36
_UNGRAB_SERVER = 37
_QUERY_POINTER = 38
_QUERY_FONT = 47
_CHANGE_GC = 56
_CLEAR_AREA = 61
_COPY_AREA = 62
_POLY_FILL_RECTANGLE = 70
_GET_IMAGE = 73
_POLY_TEXT_8 = 74
_POLY_TEXT_16 = 75

_SHAPE_RECTANGLES, _SHAPE_MASK = 1, 2
_XKB_USE_EXTENSION, _XKB_SELECT_EVENTS, _XKB_GET_MAP = 0, 1, 8
_XINERAMA_QUERY_SCREENS = 5
_XTEST_FAKE_INPUT = 2

SHAPE_BOUNDING, SHAPE_CLIP, SHAPE_INPUT = 0, 1, 2
"""A window's three shapes: its outline with the border, without it, and where it takes input."""

# In the order of their bits in a request's mask, under python-xlib's names.
_WINDOW_ATTRIBUTES = (
    *("background_pixmap", "background_pixel", "border_pixmap", "border_pixel", "bit_gravity"),
    *("win_gravity", "backing_store", "backing_planes", "backing_pixel", "override_redirect"),
    *("save_under", "event_mask", "do_not_propagate_mask", "colormap", "cursor"),
)

_XKB_CORE_KEYBOARD = 0x100
_XKB_TYPES_SYMBOLS_MODIFIERS = 0b111
_XKB_NEW_KEYBOARD_AND_MAP_EVENTS = 0b11


# Windows


def create_window(
    window: int, parent: int, box: Rectangle, border_width: int, attributes: Mapping[str, int]
) -> bytes:
    """Create a window with the depth, class and visual of its parent."""
    names = sorted(attributes, key=_WINDOW_ATTRIBUTES.index)
    mask = sum([1 << _WINDOW_ATTRIBUTES.index(name) for name in names])
    head = (_CREATE_WINDOW, 8 + len(names), window, parent, *box, border_width, mask)
    return pack(f"=BxHIIhhHHH6xI{len(names)}I", *head, *[attributes[name] for name in names])


def map_window(window: int) -> bytes:
    return pack("=BxHI", _MAP_WINDOW, 2, window)


def set_background_pixel(window: int, pixel: int) -> bytes:
    return pack("=BxHIII", _CHANGE_WINDOW_ATTRIBUTES, 4, window, X.CWBackPixel, pixel)


def set_border_pixmap(window: int, pixmap: int) -> bytes:
    return pack("=BxHIII", _CHANGE_WINDOW_ATTRIBUTES, 4, window, X.CWBorderPixmap, pixmap)


def raise_window(window: int) -> bytes:
    return pack("=BxHIH2xI", _CONFIGURE_WINDOW, 4, window, X.CWStackMode, X.Above)


def clear_window(window: int) -> bytes:
    return pack("=BxHI8x", _CLEAR_AREA, 4, window)


def intern_atom(name: bytes) -> bytes:
    body = _padded(name)
    return pack("=BxHH2x", _INTERN_ATOM, 2 + len(body) // 4, len(name)) + body


def change_property(window: int, name: int, kind: int, bits: int, data: bytes) -> bytes:
    """Replace a property with items of 8 or 32 bits."""
    body, count = _padded(data), 8 * len(data) // bits
    fields = (window, name, kind, bits, count)
    return pack("=BxHIIIB3xI", _CHANGE_PROPERTY, 6 + len(body) // 4, *fields) + body


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def send_client_message(window: int, message_type: int, numbers: Sequence[int]) -> bytes:
    """Send five 32-bit numbers to the client that made the window."""
    event = (X.ClientMessage, 32, window, message_type, *numbers)
    return pack("=BxHII BBxxII5I", _SEND_EVENT, 11, window, X.NoEventMask, *event)


# Square windows with consecutive ids. The loops are in here, to spare a call for each window.


def create_squares(
    first_id: int,
    parent: int,
    corners_and_pixmaps: Iterable[tuple[tuple[int, int], int]],
    size: int,
    border_width: int,
    border_pixel: int,
    event_mask: int,
) -> list[bytes]:
    create = Struct("=BxHIIhhHHH6xIIII").pack
    attributes = X.CWBackPixmap | X.CWBorderPixel | X.CWEventMask
    shape, rest = (size, size, border_width, attributes), (border_pixel, event_mask)
    return [
        create(_CREATE_WINDOW, 11, window, parent, x, y, *shape, pixmap, *rest)
        for window, ((x, y), pixmap) in enumerate(corners_and_pixmaps, first_id)
    ]


def place_squares(first_id: int, corners: Iterable[tuple[int, int]], size: int) -> list[bytes]:
    place, mask = Struct("=BxHIH2xiiII").pack, X.CWX | X.CWY | X.CWWidth | X.CWHeight
    return [
        place(_CONFIGURE_WINDOW, 7, window, mask, x, y, size, size)
        for window, (x, y) in enumerate(corners, first_id)
    ]


def show_pixmaps(first_id: int, indexes_and_pixmaps: Iterable[tuple[int, int]]) -> list[bytes]:
    """Set each window's background and repaint it, which takes two requests a window."""
    show, mask = Struct("=BxHIII BxHI8x").pack, X.CWBackPixmap
    return [
        show(_CHANGE_WINDOW_ATTRIBUTES, 4, first_id + i, mask, pixmap, _CLEAR_AREA, 4, first_id + i)
        for i, pixmap in indexes_and_pixmaps
    ]


# Drawing


def change_gc(gc: int, component: int, value: int) -> bytes:
    """Set one component of a graphics context, such as X.GCForeground."""
    return pack("=BxHIII", _CHANGE_GC, 4, gc, component, value)


def fill_rectangles(drawable: int, gc: int, rectangles: Sequence[Rectangle]) -> bytes:
    head = (_POLY_FILL_RECTANGLE, 3 + 2 * len(rectangles), drawable, gc)
    return pack(f"=BxHII{4 * len(rectangles)}h", *head, *chain.from_iterable(rectangles))


def copy_area(source: int, target: int, gc: int, box: Rectangle) -> bytes:
    """Copy `box` to the same place in the target."""
    x, y, width, height = box
    return pack("=BxHIII4h2H", _COPY_AREA, 7, source, target, gc, x, y, x, y, width, height)


def draw_text(
    drawable: int, gc: int, x: int, y: int, codes: Sequence[int], is_16_bit: bool
) -> bytes:
    """Draw up to 254 glyphs of the GC's font."""
    opcode, unit = (_POLY_TEXT_16, "H") if is_16_bit else (_POLY_TEXT_8, "B")
    item = _padded(pack(f">Bx{len(codes)}{unit}", len(codes), *codes))
    return pack("=BxHIIhh", opcode, 4 + len(item) // 4, drawable, gc, x, y) + item


def query_font(font: int) -> bytes:
    return pack("=BxHI", _QUERY_FONT, 2, font)


def get_image(drawable: int, box: Rectangle, plane_mask: int) -> bytes:
    return pack("=BBHIhhHHI", _GET_IMAGE, X.ZPixmap, 5, drawable, *box, plane_mask)


# Grabs and the pointer


def grab_server() -> bytes:
    return pack("=BxH", _GRAB_SERVER, 1)


def ungrab_server() -> bytes:
    return pack("=BxH", _UNGRAB_SERVER, 1)


def grab_pointer(window: int, event_mask: int, cursor: int) -> bytes:
    modes = (X.GrabModeAsync, X.GrabModeAsync)
    return pack("=BxHIHBB4xI4x", _GRAB_POINTER, 6, window, event_mask, *modes, cursor)


def ungrab_pointer() -> bytes:
    return pack("=BxH4x", _UNGRAB_POINTER, 2)


def query_pointer(window: int) -> bytes:
    return pack("=BxHI", _QUERY_POINTER, 2, window)


# Extensions


def shape_rectangles(
    opcode: int, window: int, kind: int, offset: int, rectangles: Sequence[Rectangle]
) -> bytes:
    """Make one of a window's shapes the union of the rectangles, moved right and down by offset."""
    head = (opcode, _SHAPE_RECTANGLES, 4 + 2 * len(rectangles), kind, window, offset, offset)
    return pack(f"=BBHxB2xIhh{4 * len(rectangles)}h", *head, *chain.from_iterable(rectangles))


def shape_reset(opcode: int, window: int, kind: int) -> bytes:
    """Make one of a window's shapes a plain rectangle again."""
    return pack("=BBHxB2xI4xI", opcode, _SHAPE_MASK, 5, kind, window, X.NONE)


def xinerama_query_screens(opcode: int) -> bytes:
    return pack("=BBH", opcode, _XINERAMA_QUERY_SCREENS, 1)


def xkb_use_extension(opcode: int) -> bytes:
    """Ask for version 1.0. This has to come before any other XKB request."""
    return pack("=BBHHH", opcode, _XKB_USE_EXTENSION, 2, 1, 0)


def xkb_select_map_changes(opcode: int) -> bytes:
    """Ask for an event whenever the answer to xkb_get_map would change."""
    events, parts = _XKB_NEW_KEYBOARD_AND_MAP_EVENTS, _XKB_TYPES_SYMBOLS_MODIFIERS
    head = (opcode, _XKB_SELECT_EVENTS, 4, _XKB_CORE_KEYBOARD)
    return pack("=BBHH5H", *head, events, 0, events, parts, parts)


def xkb_get_map(opcode: int) -> bytes:
    """Ask for the key types, the keysyms and the modifiers of all keys."""
    wanted = (_XKB_CORE_KEYBOARD, _XKB_TYPES_SYMBOLS_MODIFIERS)
    return pack("=BBHHH20x", opcode, _XKB_GET_MAP, 7, *wanted)


def xtest_fake_input(opcode: int, event_type: int, detail: int, root: int, x: int, y: int) -> bytes:
    """Fake an event. `detail` is a keycode or a button; the place is for X.MotionNotify."""
    return pack("=BBHBB6xI8xhh8x", opcode, _XTEST_FAKE_INPUT, 9, event_type, detail, root, x, y)
