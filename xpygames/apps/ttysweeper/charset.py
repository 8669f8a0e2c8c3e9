"""Which characters beyond ASCII a terminal can be trusted with."""

import locale
import os
import sys

_DEC_TERMINALS = ("vt1", "vt2", "vt3", "vt4", "vt5")
# The console has only the characters of code page 437, and the other two may be running on it.
_CONSOLES = ("linux", "screen", "tmux")


def shows_unicode() -> bool:
    is_utf8 = locale.nl_langinfo(locale.CODESET) == "UTF-8" and not _is_locale_coerced()
    return is_utf8 and not os.environ["TERM"].startswith(_DEC_TERMINALS)


def may_be_console() -> bool:
    return os.environ["TERM"].startswith(_CONSOLES)


def input_encoding() -> str:
    """The locale's. Where that has no letters beyond ASCII, the terminal most likely has UTF-8."""
    encoding = locale.getencoding()
    return "utf-8" if encoding in ("ANSI_X3.4-1968", "US-ASCII", "646") else encoding


def _is_locale_coerced() -> bool:
    """Python turns the C locale into C.UTF-8 by setting LC_CTYPE, unknown to the terminal."""
    value = os.environ.get("LC_CTYPE")
    if value not in ("C.UTF-8", "C.utf8", "UTF-8"):
        return False
    try:
        with open("/proc/self/environ", "rb") as file:  # as it was when the program began
            return f"LC_CTYPE={value}".encode() not in file.read().split(b"\0")
    except OSError:
        # The C locale also switches UTF-8 mode on, but from Python 3.15 that is on anyway.
        return bool(sys.flags.utf8_mode) and sys.version_info < (3, 15)
