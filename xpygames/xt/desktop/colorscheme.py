"""Light or dark: what the desktop prefers, and the default colours that follow from it."""

import os
import re
from typing import NamedTuple

from xpygames.files import decode, read_limited, xdg_folder
from xpygames.messages import excerpt
from xpygames.xt.color import BLACK, WHITE, Color
from xpygames.xt.desktop import dconf
from xpygames.xt.desktop.xsettings import XSettings

DARK_FOREGROUND = Color(0xE3E3, 0xE5E5, 0xE8E8)
DARK_BACKGROUND = Color(0x2424, 0x2626, 0x2B2B)
SETTINGS_LIMIT = 1 << 16

_PREFER_DARK, _THEME_NAME = "gtk-application-prefer-dark-theme", "gtk-theme-name"
# A "Darker" theme, such as Arc-Darker, has light windows under dark title bars.
_DARK_THEME = r"dark(?!er)|black|inverse|dracula|nordic(?!-polar)"


class Scheme(NamedTuple):
    """A choice between light and dark."""

    is_dark: bool
    source: str = ""
    """What made the choice, for -explain. It is empty if nothing did."""


def desktop_scheme(xsettings: XSettings) -> Scheme:
    """Find out whether GTK programs are light or dark, by GNOME's style or the theme's name."""
    if theme := os.environ.get("GTK_THEME", "").strip():
        return _of_theme(theme, "GTK_THEME")
    if "gnome" in os.environ.get("XDG_CURRENT_DESKTOP", "").lower():
        style = dconf.user_string("/org/gnome/desktop/interface/color-scheme")
        if style in ("prefer-dark", "prefer-light"):
            return Scheme(style == "prefer-dark", f"GNOME's color-scheme {style}")
    files = _gtk_settings()
    value, path = files.get(_PREFER_DARK, ("", ""))
    if value.lower() in ("1", "true", "yes", "on"):
        return Scheme(True, f"{_PREFER_DARK} in {path}")
    if theme := xsettings.text("Net/ThemeName"):
        return _of_theme(theme, "XSETTINGS")
    if _THEME_NAME in files:
        return _of_theme(*files[_THEME_NAME])
    if xsettings.problem:
        return Scheme(False, f"the default, as XSETTINGS cannot be read: {xsettings.problem}")
    return Scheme(False)


def _of_theme(name: str, place: str) -> Scheme:
    is_dark = bool(re.search(_DARK_THEME, name.lower()))
    return Scheme(is_dark, f'the theme "{excerpt(name)}" in {place}')


def _gtk_settings() -> dict[str, tuple[str, str]]:
    """Each of the user's settings, and its file. GTK 3's wins, as more tools keep it up to date."""
    folder = xdg_folder("XDG_CONFIG_HOME", ".config")
    found = {}
    for version in ("gtk-4.0", "gtk-3.0"):
        path = os.path.join(folder, version, "settings.ini")
        try:
            settings = parse_gtk_settings(read_limited(path, SETTINGS_LIMIT))
        except OSError:
            continue
        found.update({key: (value, path) for key, value in settings.items() if value})
    return found


def parse_gtk_settings(data: bytes) -> dict[str, str]:
    """The group [Settings] of a settings.ini. The file is GTK's, so a bad line is only skipped."""
    settings, group = {}, ""
    for line in map(str.strip, decode(data).replace("\ufeff", "").splitlines()):
        key, equals, value = line.partition("=")
        if line.startswith("["):
            group = line.lower()
        elif equals and group == "[settings]" and not line.startswith(("#", ";")):
            settings[key.strip().lower()] = value.strip().strip('"')
    return settings


def default_colors(
    is_dark: bool, is_reversed: bool, foreground: Color | None, background: Color | None
) -> tuple[Color, Color]:
    """Choose the colours that XtDefaultForeground and XtDefaultBackground stand for.

    `foreground` and `background` are what the user gave to all widgets. If that is only one of the
    two, the default for the other must be readable with it.
    """

    def suits(ink: Color, ground: Color) -> bool:
        if background:
            return ink.is_readable_on(background)
        return not foreground or ground.is_readable_on(foreground)

    if is_dark and not is_reversed and suits(DARK_FOREGROUND, DARK_BACKGROUND):
        return DARK_FOREGROUND, DARK_BACKGROUND
    ink, ground = (WHITE, BLACK) if is_reversed else (BLACK, WHITE)
    return (ink, ground) if suits(ink, ground) else (ground, ink)
