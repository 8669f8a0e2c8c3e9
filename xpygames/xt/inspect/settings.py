"""For -explain and -printresources: a list of all resources, and what effect a line has on each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from xpygames.messages import FatalError
from xpygames.xt.application import Application
from xpygames.xt.converters import FLOAT, FONT, STRING, ConversionError, Converter, choice
from xpygames.xt.core import Core
from xpygames.xt.input.translations import Table
from xpygames.xt.resources import Configurable, Resource
from xpygames.xt.sentences import sentences_of
from xpygames.xt.text.outline.names import XFT_RESOURCES
from xpygames.xt.xrm.database import Database, Entry, Scope, Specifier

THE_PROGRAM = "the program"
_SIDES = ("width", "height")

Level = tuple[str, str, str | None]
"""A widget's name, class and alias."""


class Setting(NamedTuple):
    """One resource of one widget, or of the program itself."""

    levels: tuple[Level, ...]
    """The path from the top shell."""
    widget: Core | None
    holder: Configurable
    attribute: str
    """Where `holder` has the value. Empty for Xft.dpi and others that come from the database."""
    resource: Resource[Any]

    @property
    def owner(self) -> str:
        return self.widget.described_name if self.widget else THE_PROGRAM

    def matches(self, database: Database) -> list[Entry]:
        if database.components.isdisjoint((self.resource.name, self.resource.class_name)):
            return []
        scope: Scope = database.top
        for level in self.levels:
            scope = scope.child(*level)
        return list(self.resource.matches(scope))

    def convert(self, text: str) -> Any:
        """Convert a text for this resource. A value out of range raises ConversionError too."""
        value = self.resource.converter.convert(self.holder.app, text)
        try:
            self.resource.check(value, "out of range")
        except FatalError as problem:
            raise ConversionError(problem.args[0]) from None
        return value

    def why_invalid(self, text: str) -> str:
        """Why the text is no value for this resource, or nothing."""
        try:
            self.convert(text)
        except ConversionError as problem:
            return str(problem.args[0])
        return ""

    def why_ignored(self) -> str:
        """Why no value would make a difference, or nothing."""
        return self.holder.why_ignored(self.attribute or self.resource.name)

    def why_useless(self, winner: Entry) -> str:
        """Why the line that wins here does not do what it says, or nothing."""
        if reason := self.why_invalid(winner.value) or self.why_ignored():
            return reason
        if not self.attribute or self.attribute in self.holder.filled_in:
            return ""
        asked, present = self.convert(winner.value), getattr(self.holder, self.attribute)
        if isinstance(asked, Table) and self.widget:
            return self.widget.why_not_runnable(asked)
        # An empty text and a size of 0 ask for the usual value.
        if present == asked or asked == "" or (asked == 0 and self.attribute in _SIDES):
            return ""
        # Two conversions of one display list, say, are unequal, so a difference proves nothing.
        is_comparable = asked == self.convert(winner.value)
        return f"the program sets {self.resource.name} itself" if is_comparable else ""


def settings_of(app: Application) -> list[Setting]:
    """Every resource of the program and of each of its widgets."""

    def without_attribute(
        levels: tuple[Level, ...], name: str, converter: Converter[Any]
    ) -> Setting:
        resource = Resource(name, name[0].upper() + name[1:], converter, "")
        return Setting(levels, None, app, "", resource)

    top = ((app.name, app.class_name, None),)
    settings = [*_held_by(app, top, None), *_held_by(app.program, top, None)]
    settings += _held_by(sentences_of(app), top, None)
    settings += [without_attribute(top, "display", STRING), without_attribute(top, "name", STRING)]
    settings.append(without_attribute((), "xtDefaultFont", FONT))
    settings.append(without_attribute((("Xft", "Xft", None),), "dpi", FLOAT))
    for name, words in XFT_RESOURCES.items() if app.fonts.outlines_in_use() else ():
        settings.append(without_attribute((("Xft", "Xft", None),), name, choice("String", words)))
    for shell in app.shells:
        alias = None if shell.name == app.name else app.name
        settings += _widget_settings(shell, ((shell.name, app.class_name, alias),))
    return settings


def _held_by(holder: Configurable, levels: tuple[Level, ...], widget: Core | None) -> list[Setting]:
    return [Setting(levels, widget, holder, *pair) for pair in holder.resources.items()]


def _widget_settings(widget: Core, levels: tuple[Level, ...]) -> Iterator[Setting]:
    for holder in widget.resource_holders:
        yield from _held_by(holder, levels, widget)
    for child in (*widget.distinct_children, *widget.popups):
        yield from _widget_settings(child, (*levels, (child.name, child.class_name, None)))


def reached_specifiers(settings: Iterable[Setting], entries: Iterable[Entry]) -> set[Specifier]:
    """The left sides of those lines that match at least one of the settings."""
    database = Database(entries)
    return {entry.specifier for setting in settings for entry in setting.matches(database)}


def _name_among(setting: Setting, namesakes: Iterable[Core]) -> str:
    """Its widget's name, with enough parents before it to tell it from widgets of the same name."""
    widget = setting.widget
    if widget is None:
        return setting.owner
    path = [each.name for each in widget.lineage]
    rivals = [[each.name for each in other.lineage] for other in namesakes if other is not widget]
    depth = 1
    while depth < len(path) and any(rival[:depth] == path[:depth] for rival in rivals):
        depth += 1
    return ".".join([*reversed(path[1:depth]), setting.owner])


def owners_of(
    settings: Iterable[Setting], shown: int = 4, apart_from: Iterable[Setting] = ()
) -> str:
    """The names of their widgets, cut short if there are many."""
    namesakes: dict[str, set[Core]] = {}
    for other in apart_from:
        if other.widget:
            namesakes.setdefault(other.owner, set()).add(other.widget)
    names = list(dict.fromkeys(_name_among(s, namesakes.get(s.owner, ())) for s in settings))
    more = len(names) - shown
    return ", ".join(names) if more <= 1 else f"{', '.join(names[:shown])} and {more} more"
