"""From the text of a resource to its value."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from xpygames.files import expand_home
from xpygames.messages import excerpt
from xpygames.xt.bitmap import Bitmap
from xpygames.xt.color import Color
from xpygames.xt.drawing.colormap import Colormap
from xpygames.xt.fonts import Font
from xpygames.xt.input.translationparser import TranslationError, parse_translations
from xpygames.xt.input.translations import Table
from xpygames.xt.server.cursors import Cursor, cursor_named
from xpygames.xt.text.fontloader import Fonts

if TYPE_CHECKING:
    from xpygames.xt.drawing.pixmaps import Pixmap, Pixmaps

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_TRUTHS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}
_LARGEST_COORDINATE = 0x7FFF
STRING_LIMIT = 1 << 15


class ConversionError(Exception):
    """A resource's text is no value of its type. The arguments are Xt's warnings for that."""


class NoPixmap(Enum):
    """The values of a pixmap resource that name no picture."""

    NONE = "None"
    PARENT_RELATIVE = "ParentRelative"

    def __str__(self) -> str:
        return self.value

    def __mul__(self, scale: float) -> NoPixmap:
        """The resource magnify multiplies a pixmap's default, and these have nothing to enlarge."""
        return self


class Context(Protocol):
    """What converters need of the application to turn names into colours, fonts and pictures."""

    colormap: Colormap
    fonts: Fonts
    default_foreground: Color
    default_background: Color

    @property
    def default_font(self) -> Font: ...
    @property
    def pixmaps(self) -> Pixmaps: ...
    def bitmap(self, name: str) -> Bitmap: ...
    def bitmap_pixmap(self, bitmap: Bitmap) -> int: ...


class Converter(Generic[T_co]):
    """A type of resource: its name in Xt, and how to read a value of it from text."""

    def __init__(
        self, type_name: str, parse: Callable[[Context, str], T_co], scales: bool = False
    ) -> None:
        """Wrap `parse`, which raises ValueError. With `scales`, defaults grow with magnify."""
        self.type_name = type_name
        self.scales = scales
        self._parse = parse

    def convert(self, app: Context, text: str) -> T_co:
        try:
            return self._parse(app, text)
        except TranslationError as problem:
            raise ConversionError(*problem.warnings) from None
        except ValueError:
            raise ConversionError(cannot_convert(text, self.type_name)) from None


def cannot_convert(text: str, type_name: str, cause: object = None) -> str:
    """Xt's warning for a bad value, and after it our own words on the cause."""
    warning = f'Cannot convert string "{excerpt(text)}" to type {type_name}'
    return warning if cause is None else f"{warning}: {cause}"


def as_text(value: object) -> str:
    """A resource's value as editres and the action get-values show it."""
    if value is None:
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _trimmed(text: str) -> str:
    return text.replace("\ufeff", "").strip()


def parse_integer(text: str) -> int:
    text = _trimmed(text)
    if not text.isascii() or "_" in text:
        raise ValueError(text)
    return int(text)


def _float(_app: Context, text: str) -> float:
    """Read digits with at most one point. A whole number becomes an int, to print without one."""
    text = _trimmed(text)
    if not (text.isascii() and text.lstrip("+-").replace(".", "", 1).isdigit()):
        raise ValueError(text)
    number = float(text)
    return int(number) if number.is_integer() else number


def _within(low: int, high: int) -> Callable[[Context, str], int]:
    def parse(_app: Context, text: str) -> int:
        number = parse_integer(text)
        if not low <= number <= high:
            raise ValueError(text)
        return number

    return parse


def choice(type_name: str, values: dict[str, T], advice: str | None = None) -> Converter[T]:
    """Make a converter from some words, in any case, to values. The keys are in lower case.

    `advice` ends the warning about any other word.
    """

    def parse(_app: Context, text: str) -> T:
        word = _trimmed(text).lower()
        if word not in values:
            raise ConversionError(cannot_convert(text, type_name, advice))
        return values[word]

    return Converter(type_name, parse)


def words(type_name: str, *names: str) -> Converter[str]:
    """Make a converter that takes one of these words in any case, and gives it as spelt here."""
    advice = f"it must be one of {', '.join(names)}"
    return choice(type_name, {name.lower(): name for name in names}, advice)


def _string(_app: Context, text: str) -> str:
    if len(text) > STRING_LIMIT:
        cause = f"it may have {STRING_LIMIT} characters"
        raise ConversionError(cannot_convert(text, "String", cause))
    return text


def _file_name(app: Context, text: str) -> str:
    return expand_home(_string(app, text).strip())


def _pixel(app: Context, text: str) -> Color:
    name = _trimmed(text)
    if name.lower() == "xtdefaultforeground":
        return app.default_foreground
    if name.lower() == "xtdefaultbackground":
        return app.default_background
    try:
        return app.colormap.parse(name)
    except ValueError:
        raise ConversionError(f'Color name "{excerpt(text)}" is not defined') from None


def _font(app: Context, text: str) -> Font:
    name = _trimmed(text)
    font = app.default_font if name.lower() == "xtdefaultfont" else app.fonts.open(name)
    if cause := app.fonts.refusals.get(name):
        raise ConversionError(cannot_convert(text, "FontStruct", cause))
    if font is None:
        raise ValueError(text)
    return font


def _bitmap(app: Context, text: str) -> Bitmap | None:
    return None if _trimmed(text) == "None" else app.bitmap(_trimmed(text))


def _pixmap(app: Context, text: str) -> Pixmap | NoPixmap | None:
    name = _trimmed(text)
    if name.lower() in ("", "xtunspecifiedpixmap"):
        return None
    for word in NoPixmap:
        if name.lower() == word.value.lower():
            return word
    try:
        return app.pixmaps.named(name)
    except ValueError as cause:
        raise ConversionError(cannot_convert(text, "Pixmap", cause)) from None


def _border_pixmap(app: Context, text: str) -> Pixmap | NoPixmap | None:
    pixmap = _pixmap(app, text)
    if pixmap is NoPixmap.PARENT_RELATIVE:
        raise ConversionError(cannot_convert(text, "Pixmap", "it is only for backgrounds"))
    return pixmap


_COORDINATE = _within(-_LARGEST_COORDINATE, _LARGEST_COORDINATE)

STRING: Converter[str] = Converter("String", _string)
FILE_NAME: Converter[str] = Converter("String", _file_name)
INT: Converter[int] = Converter("Int", lambda _app, text: parse_integer(text))
OPTIONAL_INT: Converter[int | None] = INT
FLOAT: Converter[float] = Converter("Float", _float)
LENGTH: Converter[int] = Converter("Int", lambda _app, text: parse_integer(text), scales=True)
DISTANCE = Converter("Int", _COORDINATE, scales=True)
DIMENSION = Converter("Dimension", _within(0, _LARGEST_COORDINATE), scales=True)
POSITION = Converter("Position", _COORDINATE, scales=True)
BOOLEAN = choice("Boolean", _TRUTHS)
PIXEL = Converter("Pixel", _pixel)
FONT = Converter("FontStruct", _font)
BITMAP = Converter("Bitmap", _bitmap)
PIXMAP = Converter("Pixmap", _pixmap, scales=True)
BORDER_PIXMAP = Converter("Pixmap", _border_pixmap, scales=True)
CURSOR: Converter[Cursor | None] = Converter("Cursor", lambda _, text: cursor_named(_trimmed(text)))
TRANSLATIONS: Converter[Table | None] = Converter(
    "TranslationTable", lambda _app, text: parse_translations(text)
)
# Only a name: the widget that it names is looked for when it is needed, and may be made later.
WIDGET: Converter[str] = Converter("Widget", lambda _app, text: _trimmed(text))
