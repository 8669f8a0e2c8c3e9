"""The Latin letters on the keys of other keyboard layouts. A terminal sends no key's place."""

import os
from functools import cache

# Each layout is its three rows of letter keys. A space is a key that types no letter of its own.
_LATIN = "qwertyuiop[]" + "asdfghjkl" + "zxcvbnm"
_RUSSIAN = "йцукенгшщзхъ" + "фывапролд" + "ячсмить"
_UKRAINIAN = "йцукенгшщзхї" + "фівапролд" + "ячсмить"
_BELARUSIAN = "йцукенгшўзх " + "фывапролд" + "ячсміть"
_GREEK = " ςερτυθιοπ  " + "ασδφγηξκλ" + "ζχψωβνμ"
_HEBREW = "  קראטוןםפ  " + "שדגכעיחלך" + "זסבהנמצ"
# Arabic is left out: its key "b" types the letters of "g" and "h", and so would open a cell.

# These put letters of the Russian or Ukrainian layout on other keys, so the locale chooses.
_OF_LANGUAGE = {
    "be": _BELARUSIAN,
    "bg": " уеишщксдзц " + "ьяаожгтнв" + "юйъэфхп",
    "mk": "љњертѕуиопшѓ" + "асдфгхјкл" + "зџцвбнм",
    "sr": "љњертзуиопшђ" + "асдфгхјкл" + "жџцвбнм",
}


def latin_key(letter: str) -> str:
    """What the same key types in the US layout, or nothing."""
    latin = _latin_keys().get(letter.lower(), "")
    return latin.upper() if letter.isupper() else latin


@cache
def _latin_keys() -> dict[str, str]:
    locales = (os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    own = _OF_LANGUAGE.get(next((each.partition("_")[0] for each in locales if "_" in each), ""))
    cyrillic = [own] if own else [_BELARUSIAN, _UKRAINIAN, _RUSSIAN]
    return {
        letter: latin
        for layout in (*cyrillic, _GREEK, _HEBREW)
        for letter, latin in zip(layout, _LATIN, strict=True)
        if letter != " "
    }
