"""The pixels of a font's glyphs, for drawing them magnified.

A server can scale the fonts that it has on disk, but not its built-in ones, and those are all
that XWayland usually has.
"""

from __future__ import annotations

from Xlib import X
from Xlib.protocol import request

from xpygames.xt.bitmap import Bitmap, Rectangle
from xpygames.xt.connection import Connection, answer
from xpygames.xt.fonts import Font

_ASCII = range(0x20, 0x7F)


class Glyphs:
    """The shapes of one font's characters as rectangles, read back from the server."""

    def __init__(self, connection: Connection, font: Font) -> None:
        self._connection = connection
        self._font = font
        self._pictures: dict[int, Bitmap] = {}
        self._runs: dict[int, list[Rectangle]] = {}
        self._fetch(list(_ASCII))  # now, so that later texts need not wait

    def rectangles(self, text: str, x: int, baseline: int) -> list[Rectangle]:
        font, found = self._font, []
        codes = font.codes(text)
        missing = list(set(codes).difference(self._pictures))
        for start in range(0, len(missing), len(_ASCII)):
            self._fetch(missing[start : start + len(_ASCII)])
        for code in codes:
            if code not in self._runs:
                self._runs[code] = self._pictures[code].rectangles(0, -font.ascent, font.scale)
            found += [(x + left, baseline + top, w, h) for left, top, w, h in self._runs[code]]
            x += font.width(chr(code))
        return found

    def _fetch(self, codes: list[int]) -> None:
        """Have the server draw these glyphs, each below the other, and read them back."""
        font, connection = self._font, self._connection
        ascent, height = font.ascent // font.scale, font.height // font.scale
        width = max(1, *(font.width(chr(code)) // font.scale for code in codes))
        size = (width, height * len(codes))
        sheet = connection.root.create_pixmap(*size, 1)
        gc = sheet.create_gc(foreground=0, font=font.id)
        sheet.fill_rectangle(gc.id, 0, 0, *size)
        gc.change(foreground=1)
        for place, code in enumerate(codes):
            baseline = place * height + ascent
            connection.send_packed(font.text_request(sheet.id, gc.id, 0, baseline, chr(code)))
        box = {"x": 0, "y": 0, "width": width, "height": size[1]}
        question = connection.ask(
            request.GetImage, format=X.XYPixmap, drawable=sheet.id, plane_mask=1, **box
        )
        gc.free()
        sheet.free()
        data = bytes(answer(question).data)
        if connection.info.bitmap_format_bit_order == X.MSBFirst:
            data = bytes(int(f"{byte:08b}"[::-1], 2) for byte in data)
        stride = len(data) // size[1]
        rows = [
            int.from_bytes(data[start : start + stride], "little") & ((1 << width) - 1)
            for start in range(0, stride * size[1], stride)
        ]
        for place, code in enumerate(codes):
            own_rows = tuple(rows[place * height : (place + 1) * height])
            self._pictures[code] = Bitmap("", width, height, own_rows)
