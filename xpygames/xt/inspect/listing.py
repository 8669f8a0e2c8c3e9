"""The option -printresources: every resource with its present value, as a resource file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from xpygames.xt.application import Application
from xpygames.xt.converters import ConversionError
from xpygames.xt.inspect.settings import Setting, settings_of
from xpygames.xt.xrm.database import Entry

_HEADING = """\
! The resources of {name} (class {class_name}).
!
! Your own lines come first. Every resource follows, with its present value. Remove the "!" before
! one to fix its value: until then it follows your wildcards, the theme and the magnification.
! A "*" in place of part of a name makes a line serve many widgets."""

_VALUE_COLUMN = 48
# Sources whose lines would do nothing in a resource file.
_ONE_RUN_ONLY = ("option -display", "option -name")
# What Xrm, a terminal or the preprocessor of xrdb would not pass on as it is.
_SPECIAL = re.compile(r"""[\\'"\x00-\x09\x0b-\x1f\x7f-\x9f]|^ +| $|(?<=/)[*/]""")


def listing(app: Application) -> str:
    """A resource file that gives the same window, if it replaces all the user's resources."""
    settings = [setting for setting in settings_of(app) if setting.attribute or _winner(setting)]
    lines = [_HEADING.format(name=_escape(app.name), class_name=app.class_name), ""]
    lines += _own_lines(app, settings)
    for widget, group in groupby((s for s in settings if s.attribute), lambda each: each.widget):
        lines += ["", f"! {widget.class_name if widget else 'The program'}"]
        lines += (commented(_full_name(setting), setting) for setting in group)
    return "\n".join(lines)


def _winner(setting: Setting) -> Entry | None:
    return next(iter(setting.matches(setting.holder.app.database)), None)


def _own_lines(app: Application, settings: list[Setting]) -> Iterator[str]:
    """The user's lines in force. One that is bad for some widgets is spelt out for the others."""
    won: dict[Entry | None, list[Setting]] = {}
    for setting in settings:
        won.setdefault(_winner(setting), []).append(setting)
    for entry in app.database.entries:
        if entry.is_default or entry not in won or entry.source in _ONE_RUN_ONLY:
            continue
        served = [setting for setting in won[entry] if not setting.why_invalid(entry.value)]
        is_sound = len(served) == len(won[entry])
        if not is_sound:
            yield f"! Left out for its bad value: {_escape(entry.name)}"
        for name in [entry.name] if is_sound else map(_full_name, served):
            yield _line(name, entry.value)


def _full_name(setting: Setting) -> str:
    """A left side for just this setting. Classes would not do, as all shells have the same one.

    The exception is the one cell that stands for all of a CellGrid's, which is given by its class.
    """
    words = [name for name, _, _ in setting.levels]
    if setting.widget and setting.widget.described_name != setting.widget.name:
        words[-1] = setting.widget.class_name
    if words and not re.fullmatch(r"[\w-]+", words[0]):
        words[0] = setting.levels[0][1]
    return ".".join([*words, setting.resource.name])


def commented(name: str, setting: Setting) -> str:
    """Write a line that gives `name` the setting's present value, behind a "!"."""
    text = _present_text(setting)
    if text is None:
        return f"! {name} has no value"
    return "!" + _line(name, text).replace("\n", "\n!")


def _present_text(setting: Setting) -> str | None:
    """A text that converts to the value in force. The line's own wording is preferred."""
    winner, default = _winner(setting), setting.resource.default
    value = setting.holder.present_value(setting.attribute)
    written = [winner.value] if winner and not setting.why_invalid(winner.value) else []
    if written and (setting.attribute in setting.holder.filled_in or setting.why_ignored()):
        return written[0]
    fallback = [default] if isinstance(default, str) else []
    for text in (*written, str(value), *fallback, ""):
        with suppress(ConversionError):
            if setting.convert(text) == value:
                return text
    return next(iter(written), None)


def _line(name: str, value: str) -> str:
    first, *others = value.split("\n")
    if name.lower().endswith(("translations", "accelerators")):  # safe to indent
        others = [f"    {_escape(line.strip())}" for line in others]
    else:
        others = [_escape(line) for line in others]
    head = f"{name}: ".ljust(_VALUE_COLUMN) + _escape(first)
    return "\\n\\\n".join([head, *others]).removesuffix("\\\n").rstrip(" ")


def _escape(text: str) -> str:
    def octal(found: re.Match[str]) -> str:
        return "".join(f"\\{byte:03o}" for byte in found[0].encode())

    return _SPECIAL.sub(octal, text).replace("\n", "\\n")
