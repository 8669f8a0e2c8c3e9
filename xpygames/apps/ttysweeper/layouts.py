"""The Latin letters on the keys of other keyboard layouts. A terminal sends no key's place."""

import os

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
# These have signs where the US layout has letters.
_SIGNS = {"el": {";": "q"}, "he": {"/": "q", "'": "w"}, "bg": {",": "q"}}


class LatinKeys:
    """Reads typed characters as keys of the US layout.

    A sign stands for a letter only in its own layout. The last letter typed tells which layout
    is on, and before the first one the locale does.
    """

    def __init__(self) -> None:
        locales = (os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG"))
        language = next((each.partition("_")[0] for each in locales if "_" in each), "")
        own = _OF_LANGUAGE.get(language)
        cyrillic = [own] if own else [_BELARUSIAN, _UKRAINIAN, _RUSSIAN]
        layouts = [
            *((each, language if own else "") for each in cyrillic),
            (_GREEK, "el"),
            (_HEBREW, "he"),
        ]
        self._letters = {
            letter: (latin, _SIGNS.get(name, {}))
            for layout, name in layouts
            for letter, latin in zip(layout, _LATIN, strict=True)
            if letter != " "
        }
        self._signs = _SIGNS.get(language, {})

    def key_of(self, typed: str) -> str:
        """Return what the same key types in the US layout, or nothing."""
        if typed.isascii():
            if typed.islower():  # the Hebrew layout has Latin capitals
                self._signs = {}
            return self._signs.get(typed, typed)
        latin, self._signs = self._letters.get(typed.lower(), ("", self._signs))
        return latin.upper() if typed.isupper() else latin
