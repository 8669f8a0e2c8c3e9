"""Opening fonts by name: core fonts from the server, and outline fonts through fontconfig."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property
from math import ceil
from typing import TYPE_CHECKING

from Xlib import error
from Xlib.protocol import request

from xpygames.xt.connection import Connection, PackedQuestion, answer, ignore_error
from xpygames.xt.fonts import DEFAULT_FACE, OUTLINE_PREFIX, Font, SupplementedFont
from xpygames.xt.scale import PLAIN_DPI
from xpygames.xt.server import packed
from xpygames.xt.text.description import parse_font_description
from xpygames.xt.text.outline import names
from xpygames.xt.text.outline.glyph import Strike, UnavailableError

if TYPE_CHECKING:
    from xpygames.xt.text.outline.font import OutlineFonts

DESKTOP_FONT = "XtDesktopFont"
"""As the name of a font, it stands for the one that the desktop's programs use."""

_DEFAULT_POINTS = 8  # as in xterm
_ADVANCE_PER_PIXEL_SIZE = 0.6  # of nearly every monospaced font
_LONGEST_FACE = 1000
_LONGEST_NAME = 255

_XT_DEFAULT_PATTERN = "-*-*-*-R-*-*-*-120-*-*-*-*-ISO8859-*"


class Fonts:
    """Opens fonts by name, each only once."""

    def __init__(
        self,
        connection: Connection,
        xft_setting: Callable[[str], str] = lambda _name: "",
        magnify: float = 1,
        desktop_scale: float = 1,
        desktop_font: Callable[[], str] = lambda: "",
    ) -> None:
        """`xft_setting` gives the desktop's value for a name such as "antialias"."""
        self._connection = connection
        self._xft_setting = xft_setting
        self._desktop_font = desktop_font
        self._magnify = magnify
        self._dpi = PLAIN_DPI * desktop_scale
        self.uses_dpi = False
        """For -explain: whether a font has its own size, which goes by Xft.dpi, not by magnify."""
        self.why_no_outlines = ""
        """Why outline fonts are unavailable, once an attempt to open one has shown that."""
        self.refusals: dict[str, str] = {}
        """Why each bad name of an outline font could not be opened."""
        self._supplemented: dict[Font, Font] = {}
        self.open = cache(self._load)
        self._unicode_twins: dict[Font, Font] = {}

    def _load(self, name: str) -> Font | None:
        if name.lower() == DESKTOP_FONT.lower():
            return self.desktop(self._magnify)
        if name[: len(OUTLINE_PREFIX)].lower() == OUTLINE_PREFIX:
            try:
                return self.face(name[len(OUTLINE_PREFIX) :]) or self.default(
                    "fixed", self._magnify
                )
            except ValueError as problem:
                self.refusals[name] = str(problem)
                return None
        if not (name.isascii() and 0 < len(name) <= _LONGEST_NAME):
            return None
        connection = self._connection
        font_id = connection.allocate_resource_id()
        connection.send(request.OpenFont, onerror=ignore_error, fid=font_id, name=name)
        # python-xlib takes a quarter second to unpack a Unicode font.
        question = PackedQuestion(connection, packed.query_font(font_id))
        try:
            return Font(font_id, name, question.read()[8:])
        except error.XError:
            return None

    def face(self, name: str, points: float = 0) -> Font | None:
        """The outline font of a fontconfig name, at `points` unless the name has a size.

        None if there can be no outline font. Raises ValueError for a bad name.
        """
        if len(name) > _LONGEST_FACE or not name.isprintable():
            raise ValueError("it is no font's name")
        name = name.strip() or DEFAULT_FACE
        self.uses_dpi |= bool(points) or names.has_size(name)
        if not names.has_size(name):
            usual = _DEFAULT_POINTS * PLAIN_DPI / 72 * self._magnify
            name = names.at_pixel_size(name, points * self._dpi / 72 if points else usual)
        return self._outline(name)

    def _outline(self, name: str, line: tuple[int, int] | None = None) -> Font | None:
        try:
            return None if self.why_no_outlines else self.outlines.open(name, line)
        except UnavailableError as problem:
            self.why_no_outlines = str(problem)
            return None

    @cached_property
    def outlines(self) -> OutlineFonts:
        from xpygames.xt.text.outline.font import OutlineFonts  # the plain look never needs it

        properties = f":dpi={self._dpi:g}{names.xft_properties(self._xft_setting)}"
        return OutlineFonts(self._connection, properties)

    def outlines_in_use(self) -> dict[str, Strike]:
        sets = self.outlines.glyph_sets if "outlines" in vars(self) else {}
        return {name: glyph_set.strike for name, glyph_set in sets.items()}

    def _plain_outline(self, pixels: float, line: tuple[int, int]) -> Font | None:
        try:
            return self._outline(f"{DEFAULT_FACE}:pixelsize={pixels:.4g}", line)
        except ValueError:  # too large
            return None

    def default(self, preferred: str, magnify: float) -> Font:
        """Open the font that XtDefaultFont stands for. `preferred` is the resource's value."""
        if preferred.lower() == DESKTOP_FONT.lower() and (desktops := self.open(DESKTOP_FONT)):
            return desktops  # it is magnified already
        names = [preferred, _XT_DEFAULT_PATTERN, "fixed"]
        classic = next(font for font in map(self.open, names) if font)
        if magnify == 1 or classic.is_outline:
            return classic.magnified(magnify)
        return self.outline_like(classic, magnify) or classic.magnified(magnify)

    def desktop(self, magnify: float) -> Font:
        """Open the desktop's font, such as "Cantarell 11". Without outline fonts it is `fixed`."""
        name, pixels = parse_font_description(self._desktop_font())
        try:
            font = self._outline(names.at_pixel_size(name, pixels * magnify))
        except ValueError:
            font = None
        return font or self.default("fixed", magnify)

    def outline_like(self, core: Font, scale: float) -> Font | None:
        """An outline font whose text takes `scale` times the room of that in a core font."""
        # Glyphs stand on whole pixels. A half is rounded down, so that what fitted still fits.
        advance = ceil(core.width("0") * float(scale) - 0.5)
        height = int(core.height * scale + 0.5)
        descent = round(height * 0.22)
        return self._plain_outline(advance / _ADVANCE_PER_PIXEL_SIZE, (height - descent, descent))

    def for_text(self, font: Font, text: str) -> Font:
        """Choose a font for the text: `font`, or its Unicode edition if it lacks characters.

        An outline font fills in whatever that lacks too.
        """
        if font.is_outline or max(text, default="") <= "\xff":
            return font
        font = self.unicode_edition(font, text)
        if font.has_glyphs("".join(each for each in text if each > "\xff")):
            return font
        if font not in self._supplemented:
            # Slightly smaller than the line, or ideographs on two lines would touch.
            extra = self._plain_outline(font.height * 12 // 13, (font.ascent, font.descent))
            self._supplemented[font] = SupplementedFont(font, extra) if extra else font
        return self._supplemented[font]

    def unicode_edition(self, font: Font, text: str) -> Font:
        """Return the font's Unicode edition if there is one and the text needs it, else `font`."""
        if font.is_unicode or max(text, default="") <= "\xff":
            return font
        if font not in self._unicode_twins:
            atom = font.full_name_atom()
            name = answer(self._connection.ask(request.GetAtomName, atom=atom)).name if atom else ""
            twin = self.open(name.rsplit("-", 2)[0] + "-iso10646-1") or font
            self._unicode_twins[font] = twin.magnified(font.scale)
        return self._unicode_twins[font]
