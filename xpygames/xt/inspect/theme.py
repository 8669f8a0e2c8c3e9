"""-printresources theme: the few resources that most themes set, as lines to paste and edit."""

from __future__ import annotations

import re
from collections.abc import Iterable

from xpygames.xt.application import Application
from xpygames.xt.converters import PIXEL
from xpygames.xt.inspect.listing import commented
from xpygames.xt.inspect.settings import Setting, settings_of

_HEADING = """\
! A start for a theme. Add it to ~/.Xresources, remove the "!" before each line
! that you change, and run "xrdb -merge ~/.Xresources". The values are the present
! ones. -printresources alone lists everything, and -explain checks your lines."""

_LONG_COLOR = re.compile(r"(?m) rgb:(\w\w)\w\w/(\w\w)\w\w/(\w\w)\w\w$")
_PLAIN_COLORS = ("background", "foreground")
_COLORED_CLASSES = ("Command", "MenuButton", "Text", "SimpleMenu")
_MINOR_COLORS = ("pointerColor", "pointerColorBackground", "cursorColor")
_SECTIONS = {
    "The look: auto, light or dark, and -plain for that of 1990": ("colorScheme", "customization"),
    "A folder with your own pictures, such as ~/pictures": ("bitmapFilePath",),
    "Fonts. A faceName, such as DejaVu Serif, beats font": ("faceName", "faceSize", "font"),
    "Sizes": ("magnify", "cellSize"),
}

Lines = dict[str, Setting]
"""For each left side, without the program's class, the setting that gives its value."""


def theme(app: Application) -> str:
    """Write a short resource file that changes nothing until it is edited."""
    # The outer widgets come first, so that the main window speaks for a name that many have.
    settings = sorted(settings_of(app), key=lambda each: len(each.levels))
    main = [each for each in settings if not each.widget or each.widget.shell is app.shells[0]]
    settings = main + settings
    sections = {
        title: _by_name(each for each in settings if each.resource.name in names)
        for title, names in _SECTIONS.items()
    }
    sections |= {"Colours": _colors(settings), "Labels": _labels(main)}
    lines = [_HEADING]
    for title, section in sections.items():
        lines += ["", f"! {title}"]
        lines += (commented(f"{app.class_name}*{name}", each) for name, each in section.items())
    return _LONG_COLOR.sub(r" #\1\2\3", "\n".join(lines))


def _by_name(settings: Iterable[Setting], prefix: str = "") -> Lines:
    lines: Lines = {}
    for setting in settings:
        lines.setdefault(prefix + setting.resource.name, setting)
    return lines


def _colors(settings: list[Setting]) -> Lines:
    colors = [each for each in settings if each.resource.converter is PIXEL]
    plain = [each for each in colors if each.resource.name in _PLAIN_COLORS]
    lines = _by_name(plain)
    for kind in _COLORED_CLASSES:
        lines |= _by_name((each for each in plain if each.levels[-1][1] == kind), f"{kind}.")
    return lines | _by_name(each for each in colors if each.resource.name not in _MINOR_COLORS)


def _labels(main: list[Setting]) -> Lines:
    """Find the fixed words on the widgets that lie right in the main window's form."""
    return {
        f"{each.levels[1][0]}.{each.widget.name}.label": each
        for each in main
        if each.widget and each.resource.name == "label" and len(each.levels) == 3
        if not each.why_ignored()
    }
