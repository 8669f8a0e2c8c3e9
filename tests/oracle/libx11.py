"""The system's libX11 through ctypes: the judge of what our toolkit should answer."""

import ctypes
import os
from ctypes import (
    POINTER,
    Structure,
    byref,
    c_char,
    c_char_p,
    c_int,
    c_uint,
    c_ulong,
    c_ushort,
    c_void_p,
)

NO_ARGUMENT, SEPARATE_ARGUMENT, RESOURCE_ARGUMENT = 0, 3, 4

_KEY_PRESS = 2
_X, _Y, _WIDTH, _HEIGHT, _X_NEGATIVE, _Y_NEGATIVE = (1 << bit for bit in range(6))

_x = ctypes.CDLL("libX11.so.6")
for _name in ("XOpenDisplay", "XrmGetStringDatabase", "XrmGetFileDatabase"):
    getattr(_x, _name).restype = c_void_p
_x.XrmQuarkToString.restype = _x.XKeysymToString.restype = c_char_p
_x.XStringToKeysym.restype = _x.XDefaultColormap.restype = c_ulong
_x.XrmInitialize()


class _Value(Structure):
    _fields_ = (("size", c_uint), ("text", c_char_p))


class _Option(Structure):
    _fields_ = (("flag", c_char_p), ("specifier", c_char_p), ("kind", c_int), ("value", c_char_p))


class _Color(Structure):
    _fields_ = (("pixel", c_ulong), ("channels", c_ushort * 3), ("flags", c_char * 2))


class _KeyEvent(Structure):
    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("windows_and_time", c_ulong * 4),
        ("places", c_int * 4),
        ("state", c_uint),
        ("keycode", c_uint),
        ("same_screen", c_int),
    )


_Visitor = ctypes.CFUNCTYPE(
    c_int, c_void_p, POINTER(c_int), POINTER(c_int), c_void_p, POINTER(_Value), c_void_p
)


class Database:
    def __init__(self, handle=None):
        self._handle = c_void_p(handle)

    @classmethod
    def from_text(cls, data):
        # After a last line that is a comment, libX11 reads past the NUL until a newline.
        return cls(_x.XrmGetStringDatabase(data + b"\0\0\n\0\0"))

    @classmethod
    def from_file(cls, path):
        return cls(_x.XrmGetFileDatabase(os.fsencode(path)))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _x.XrmDestroyDatabase(self._handle)

    def get(self, names, classes):
        kind, value = c_char_p(), _Value()
        paths = (".".join(path).encode() for path in (names, classes))
        found = _x.XrmGetResource(self._handle, *paths, byref(kind), byref(value))
        return value.text.decode() if found else None

    def contents(self):
        """The bytes of each value, by pairs of a binding and a component."""
        found = {}

        def visit(_database, bindings, quarks, _kind, value, _closure):
            pairs = []
            while quark := quarks[len(pairs)]:
                pairs.append((".*"[bindings[len(pairs)]], _x.XrmQuarkToString(quark).decode()))
            found[tuple(pairs)] = value.contents.text
            return False

        everything = byref(c_int(0))
        _x.XrmEnumerateDatabase(self._handle, everything, everything, 0, _Visitor(visit), None)
        return found

    def parse_command(self, table, name, arguments):
        """Add what the arguments set, and return those that are left over."""
        options = (_Option * len(table))(
            *(
                (flag.encode(), specifier.encode(), kind, value.encode())
                for flag, specifier, kind, value in table
            )
        )
        words = [word.encode() for word in (name, *arguments)]
        count, vector = c_int(len(words)), (c_char_p * (len(words) + 1))(*words)
        _x.XrmParseCommand(byref(self._handle), options, len(table), words[0], byref(count), vector)
        return [word.decode() for word in vector[1 : count.value]]


def parse_geometry(text):
    """Width, height, x and y, each None if missing, and whether x and y count from the far side."""
    x, y, width, height = (c_int() for _ in range(4))
    mask = _x.XParseGeometry(text.encode(), byref(x), byref(y), byref(width), byref(height))
    parts = ((width, _WIDTH), (height, _HEIGHT), (x, _X), (y, _Y))
    numbers = (number.value if mask & bit else None for number, bit in parts)
    return (*numbers, bool(mask & _X_NEGATIVE), bool(mask & _Y_NEGATIVE))


def string_to_keysym(name):
    return _x.XStringToKeysym(name.encode())


def keysym_name(keysym):
    return (_x.XKeysymToString(c_ulong(keysym)) or b"").decode()


def convert_case(keysym):
    lower, upper = c_ulong(), c_ulong()
    _x.XConvertCase(c_ulong(keysym), byref(lower), byref(upper))
    return lower.value, upper.value


class Display:
    def __init__(self, name):
        self._handle = c_void_p(_x.XOpenDisplay(name.encode()))
        assert self._handle, f"libX11 cannot open {name}"
        self._colormap = c_ulong(_x.XDefaultColormap(self._handle, 0))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _x.XCloseDisplay(self._handle)

    def parse_color(self, text):
        color = _Color()
        found = _x.XParseColor(self._handle, self._colormap, text.encode(), byref(color))
        return tuple(color.channels) if found else None

    def pixel(self, channels):
        color = _Color(0, tuple(channels))
        assert _x.XAllocColor(self._handle, self._colormap, byref(color))
        return color.pixel

    def lookup_key(self, keycode, state):
        """The keysym, and the bytes that the key types."""
        event = _KeyEvent(_KEY_PRESS, display=self._handle, state=state, keycode=keycode)
        text, keysym = ctypes.create_string_buffer(16), c_ulong()
        length = _x.XLookupString(byref(event), text, len(text), byref(keysym), None)
        return keysym.value, text.raw[:length]

    def keysym_text(self, keysym):
        """The bytes that XLookupString gives for a key with this keysym."""
        text = ctypes.create_string_buffer(16)
        length = _x.XkbTranslateKeySym(
            self._handle, byref(c_ulong(keysym)), 0, text, len(text), None
        )
        return text.raw[:length]
