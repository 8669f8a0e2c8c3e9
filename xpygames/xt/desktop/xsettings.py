"""XSETTINGS: the theme, resolution and font smoothing that a desktop announces to its programs.

The settings manager owns a selection for each screen, and keeps the settings in a property of the
owning window. They are read once, at the start.
"""

from __future__ import annotations

from functools import cached_property
from struct import calcsize, unpack_from

from Xlib import error
from Xlib.protocol import request

from xpygames.files import decode
from xpygames.xt.connection import Connection, answer, property_bytes
from xpygames.xt.scale import PLAIN_DPI

SIZE_LIMIT = 1 << 16
"""In bytes. GNOME and Xfce announce about 2,000."""

_PROPERTY = "_XSETTINGS_SETTINGS"
_UNITS_PER_DOT = 1024
_BYTE_ORDERS = {b"\0": "<", b"\1": ">"}
_INTEGER, _STRING, _COLOR = range(3)


class XSettings:
    """The desktop's settings. With no manager, or a damaged property, there are none.

    Making this waits for the answers to all earlier questions. The first lookup waits once more,
    but only if there is a manager.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        selection = f"_XSETTINGS_S{connection.default_screen}"
        connection.ask_for_atoms((selection, _PROPERTY))
        connection.atom(_PROPERTY)  # waits, so that both atoms have come
        self._manager = connection.ask(
            request.GetSelectionOwner, selection=connection.atom(selection)
        )
        self._problem = ""

    def integer(self, name: str) -> int | None:
        """Look up a number such as Xft/DPI. By convention, -1 stands for "the default"."""
        value = self._values.get(name)
        return value if isinstance(value, int) else None

    def text(self, name: str) -> str:
        """Look up a string such as Net/ThemeName, or return ""."""
        value = self._values.get(name)
        return value if isinstance(value, str) else ""

    def resolution(self, xft_dpi: float) -> float:
        """Work out the dots per inch, with the desktop's window scaling.

        `xft_dpi` is the resource Xft.dpi, or at most 0 if that is not set. It wins, unless it only
        repeats the figure from before the scaling, as Xfce makes it do.
        """
        factor = max(self.integer("Gdk/WindowScalingFactor") or 1, 1)
        names = ("Gdk/UnscaledDPI", "Xft/DPI") if factor > 1 else ("Xft/DPI",)
        figures = ((self.integer(name) or 0) / _UNITS_PER_DOT for name in names)
        unscaled = next((dpi for dpi in figures if dpi > 0), PLAIN_DPI)
        is_repeated = factor > 1 and abs(xft_dpi - unscaled) < 1
        return xft_dpi if xft_dpi > 0 and not is_repeated else factor * unscaled

    @property
    def problem(self) -> str:
        """For -explain: why a manager's settings are left out, or nothing."""
        return "" if self._values else self._problem

    @cached_property
    def _values(self) -> dict[str, int | str]:
        connection = self._connection
        try:
            if not (window := answer(self._manager).owner):
                return {}
            question = connection.ask_for_property(window, connection.atom(_PROPERTY), SIZE_LIMIT)
            data = property_bytes(question)
            return parse_xsettings(data) if data else {}
        except error.XError:  # the manager has just left, or we are an untrusted client
            self._problem = "the server does not hand them over"
        except ValueError as problem:
            self._problem = str(problem)
        return {}


def parse_xsettings(data: bytes) -> dict[str, int | str]:
    """The numbers and strings by name, without the colours. Bad data raises ValueError."""
    if len(data) > SIZE_LIMIT:
        raise ValueError(f"they have more than {SIZE_LIMIT:,} bytes")
    if data[:1] not in _BYTE_ORDERS:
        raise ValueError("they name no byte order")
    order, place = _BYTE_ORDERS[data[:1]], 0

    def skip(size: int) -> int:
        """Go past a field and its padding, and return where it starts."""
        nonlocal place
        start = place
        if start + size > len(data):
            raise ValueError("they are cut short")
        place += size + -size % 4
        return start

    def numbers(layout: str) -> tuple[int, ...]:
        return unpack_from(order + layout, data, skip(calcsize(order + layout)))

    def string(size: int) -> str:
        start = skip(size)
        return decode(data[start : start + size])

    values: dict[str, int | str] = {}
    for _ in range(*numbers("8xI")):
        kind, name_size = numbers("BxH")
        name = string(name_size)
        skip(4)  # the serial number of its last change
        if kind == _INTEGER:
            values[name] = numbers("i")[0]
        elif kind == _STRING:
            values[name] = string(*numbers("I"))
        elif kind == _COLOR:
            skip(8)
        else:
            raise ValueError(f"one has the unknown type {kind}")
    return values
