"""Packed requests against python-xlib's own. It has no XKB: the tests of keys cover that."""

from types import SimpleNamespace

import pytest
from Xlib import X
from Xlib.ext import shape, xtest
from Xlib.protocol import event, request

from xpygames.xt.server import packed

OPCODE, WINDOW, OTHER, GC = 140, 0x400001, 0x400123, 0x400777
BOX = {"x": -3, "y": 4, "width": 50, "height": 60}
BOXES = [tuple(BOX.values()), (7, -8, 9, 10)]


def xlib(kind, **fields):
    sent = []
    display = SimpleNamespace(send_request=lambda each, _: sent.append(each._binary))
    kind(display, True, **fields)  # the True keeps a question from waiting for its reply
    return sent[0]


def cleared(window):
    return xlib(request.ClearArea, exposures=0, window=window, x=0, y=0, width=0, height=0)


def text(kind, item):
    return xlib(kind, drawable=WINDOW, gc=GC, x=-1, y=2, items=[item])


CASES = {
    "set_background_pixel": (
        packed.set_background_pixel(WINDOW, 5),
        xlib(request.ChangeWindowAttributes, window=WINDOW, attrs={"background_pixel": 5}),
    ),
    "raise_window": (
        packed.raise_window(WINDOW),
        xlib(request.ConfigureWindow, window=WINDOW, attrs={"stack_mode": X.Above}),
    ),
    "clear_window": (packed.clear_window(WINDOW), cleared(WINDOW)),
    "send_client_message": (
        packed.send_client_message(WINDOW, 9, [1, 2, 3, 4, 5]),
        xlib(
            request.SendEvent,
            propagate=False,
            destination=WINDOW,
            event_mask=0,
            event=event.ClientMessage(window=WINDOW, client_type=9, data=(32, [1, 2, 3, 4, 5])),
        ),
    ),
    "create_squares": (
        packed.create_squares(WINDOW, OTHER, [((0, 0), 1), ((-3, 4), 5)], 24, 2, 6, 7)[1],
        xlib(
            request.CreateWindow,
            **{"wid": WINDOW + 1, "parent": OTHER, "x": -3, "y": 4, "width": 24, "height": 24},
            **dict.fromkeys(("depth", "window_class", "visual"), X.CopyFromParent),
            border_width=2,
            attrs={"background_pixmap": 5, "border_pixel": 6, "event_mask": 7},
        ),
    ),
    "place_squares": (
        packed.place_squares(WINDOW, [(0, 0), (3, 4)], 24)[1],
        xlib(
            request.ConfigureWindow,
            window=WINDOW + 1,
            attrs={"x": 3, "y": 4, "width": 24, "height": 24},
        ),
    ),
    "show_pixmaps": (
        packed.show_pixmaps(WINDOW, [(3, 5)])[0],
        xlib(request.ChangeWindowAttributes, window=WINDOW + 3, attrs={"background_pixmap": 5})
        + cleared(WINDOW + 3),
    ),
    "change_gc": (
        packed.change_gc(GC, X.GCFont, 5),
        xlib(request.ChangeGC, gc=GC, attrs={"font": 5}),
    ),
    "fill_rectangles": (
        packed.fill_rectangles(WINDOW, GC, BOXES),
        xlib(request.PolyFillRectangle, drawable=WINDOW, gc=GC, rectangles=BOXES),
    ),
    "copy_area": (
        packed.copy_area(WINDOW, OTHER, GC, BOXES[0]),
        xlib(
            request.CopyArea,
            **{"src_drawable": WINDOW, "dst_drawable": OTHER, "gc": GC},
            **{"src_x": -3, "src_y": 4, "dst_x": -3, "dst_y": 4, "width": 50, "height": 60},
        ),
    ),
    "draw_text": (
        packed.draw_text(WINDOW, GC, -1, 2, b"abc", False),
        text(request.PolyText8, b"abc"),
    ),
    "draw_text, 16 bits": (
        packed.draw_text(WINDOW, GC, -1, 2, [0x416, 0x61], True),
        text(request.PolyText16, (0, [0x416, 0x61])),
    ),
    "query_font": (packed.query_font(OTHER), xlib(request.QueryFont, font=OTHER)),
    "get_image": (
        packed.get_image(WINDOW, BOXES[0], 0xFF),
        xlib(request.GetImage, format=X.ZPixmap, drawable=WINDOW, plane_mask=0xFF, **BOX),
    ),
    "grab_server": (packed.grab_server(), xlib(request.GrabServer)),
    "ungrab_server": (packed.ungrab_server(), xlib(request.UngrabServer)),
    "grab_pointer": (
        packed.grab_pointer(WINDOW, 12, OTHER),
        xlib(
            request.GrabPointer,
            **{"grab_window": WINDOW, "event_mask": 12, "cursor": OTHER},
            **dict.fromkeys(("pointer_mode", "keyboard_mode"), X.GrabModeAsync),
            **dict.fromkeys(("owner_events", "confine_to", "time"), 0),
        ),
    ),
    "ungrab_pointer": (packed.ungrab_pointer(), xlib(request.UngrabPointer, time=X.CurrentTime)),
    "query_pointer": (packed.query_pointer(WINDOW), xlib(request.QueryPointer, window=WINDOW)),
    "shape_rectangles": (
        packed.shape_rectangles(OPCODE, WINDOW, packed.SHAPE_CLIP, -2, BOXES),
        xlib(
            shape.Rectangles,
            **{"opcode": OPCODE, "operation": shape.SO.Set, "ordering": X.Unsorted},
            **{"destination_window": WINDOW, "destination_kind": shape.SK.Clip},
            **{"x_offset": -2, "y_offset": -2, "rectangles": BOXES},
        ),
    ),
    "shape_reset": (
        packed.shape_reset(OPCODE, WINDOW, packed.SHAPE_BOUNDING),
        xlib(
            shape.Mask,
            **{"opcode": OPCODE, "operation": shape.SO.Set, "source_bitmap": X.NONE},
            **{"destination_window": WINDOW, "destination_kind": shape.SK.Bounding},
            **{"x_offset": 0, "y_offset": 0},
        ),
    ),
    "xtest_fake_input": (
        packed.xtest_fake_input(OPCODE, X.ButtonPress, 3, WINDOW, -5, 6),
        xlib(
            xtest.FakeInput,
            **{"opcode": OPCODE, "event_type": X.ButtonPress, "detail": 3},
            **{"time": X.CurrentTime, "root": WINDOW, "x": -5, "y": 6},
        ),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_bytes_are_those_of_python_xlib(name):
    ours, theirs = CASES[name]
    assert ours == theirs
