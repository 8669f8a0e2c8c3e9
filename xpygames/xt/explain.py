"""The option -explain: why each of the user's resource lines does or does not take effect."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from xpygames.messages import FatalError, excerpt, printable
from xpygames.xt.application import Application
from xpygames.xt.converters import STRING, ConversionError
from xpygames.xt.core import Core
from xpygames.xt.database import LOOSE, TIGHT, Database, Entry, Scope, Specifier
from xpygames.xt.resources import Resource
from xpygames.xt.sources import COMMAND_LINE, read_xresources

_NAMES_SHOWN = 4

_Level = tuple[str, str, str | None]


class Setting:
    """One resource of one widget, or of the program itself."""

    def __init__(self, levels: tuple[_Level, ...], owner: str, resource: Resource[Any]) -> None:
        self.levels = levels
        self.owner = owner
        self.resource = resource

    def matches(self, database: Database) -> list[Entry]:
        if database.components.isdisjoint((self.resource.name, self.resource.class_name)):
            return []
        scope: Scope = database.top
        for level in self.levels:
            scope = scope.child(*level)
        return self.resource.matches(scope)


def settings_of(app: Application) -> list[Setting]:
    """Every resource of the program and of each of its widgets."""

    def text(name: str) -> Resource[str]:
        return Resource(name, name[0].upper() + name[1:], STRING, "")

    top = ((app.name, app.class_name, None),)
    own = (*app.resources.values(), *app.program.resources.values(), text("display"), text("name"))
    settings = [Setting(top, "the program", resource) for resource in own]
    settings.append(Setting((), "the program", text("xtDefaultFont")))
    settings.append(Setting((("Xft", "Xft", None),), "the program", text("dpi")))
    for shell in app.shells:
        alias = None if shell.name == app.name else app.name
        settings += _widget_settings(shell, ((shell.name, app.class_name, alias),))
    return settings


def _widget_settings(widget: Core, levels: tuple[_Level, ...]) -> Iterator[Setting]:
    for holder in filter(None, (widget, widget.constraints)):
        for resource in holder.resources.values():
            yield Setting(levels, widget.described_name, resource)
    for child in (*widget.distinct_children, *widget.popups):
        yield from _widget_settings(child, (*levels, (child.name, child.class_name, None)))


def reached_specifiers(settings: Iterable[Setting], entries: Iterable[Entry]) -> set[Specifier]:
    """The left sides of those lines that match at least one of the settings."""
    database = Database(entries)
    return {entry.specifier for setting in settings for entry in setting.matches(database)}


def explain(app: Application) -> str:
    return "\n".join(map(printable, _Report(app).lines()))


class _Report:
    """The text that -explain prints."""

    def __init__(self, app: Application) -> None:
        self._app = app
        self._settings = settings_of(app)
        self._latest = {entry.specifier: entry for entry in app.database.entries}
        # For each pattern that fits anything: the lines that win there, and the settings at stake.
        self._contests: dict[Specifier, dict[Entry, list[Setting]]] = {}
        for setting in self._settings:
            fitting = setting.matches(app.database)
            for entry in dict.fromkeys(fitting):
                contests = self._contests.setdefault(entry.specifier, {})
                contests.setdefault(fitting[0], []).append(setting)
        self._program_names = {app.class_name, *(shell.name for shell in app.shells)}
        self._widget_names = {
            name for each in self._settings for level in each.levels for name in level[:2]
        } | {name for each in self._settings for name in each.resource.part or ()}
        self._resource_names = {
            name
            for each in self._settings
            for name in (each.resource.name, each.resource.class_name)
        }

    def lines(self) -> Iterator[str]:
        app = self._app
        users = [entry for entry in app.database.entries if not entry.is_default]
        reaching = [entry for entry in users if entry.specifier in self._contests]
        subject = f"{app.name} (class {app.class_name})"
        yield (
            f"Your lines that reach {subject}:"
            if reaching
            else f"None of your lines reach {subject}."
        )
        for entry in reaching:
            yield from ("", _quote(entry), f"    from {entry.place}")
            yield from (f"    {remark}" for remark in self._effect_of(entry))
        unmatched = [e for e in users if e.specifier not in self._contests and self._is_aimed(e)]
        if unmatched or app.sources.bad_lines:
            yield from ("", "Lines that match nothing:")
        for entry in unmatched:
            yield from (
                "",
                f"{excerpt(entry.name)}: {self._advice(entry)}",
                f"    from {entry.place}",
            )
        for bad in app.sources.bad_lines:
            yield from (
                "",
                f'{excerpt(bad.text)}: this is not "name: value"',
                f"    from {bad.place}",
            )
        yield from self._unloaded()

    def _effect_of(self, entry: Entry) -> Iterator[str]:
        latest = self._latest[entry.specifier]
        if latest is not entry:
            yield f"beaten by the later line {_quote(latest)}, from {latest.place}"
            return
        for winner, settings in self._contests[entry.specifier].items():
            if winner is not entry:
                yield f"beaten for {_owners(settings)} by {_quote(winner)}, from {winner.place}"
                continue
            outcomes: dict[str, list[Setting]] = {}
            for setting in settings:
                outcomes.setdefault(self._problem(setting.resource, entry), []).append(setting)
            for problem, alike in outcomes.items():
                owners = _owners(alike)
                yield (
                    f"is of no use to {owners}: {problem}"
                    if problem
                    else f"takes effect for {owners}"
                )

    def _problem(self, resource: Resource[Any], entry: Entry) -> str:
        try:
            resource.check(resource.converter.convert(self._app, entry.value), "out of range")
        except (ConversionError, FatalError) as problem:
            return str(problem.args[0])
        return ""

    def _is_aimed(self, entry: Entry) -> bool:
        """Whether a line that matches nothing was meant for this program."""
        *path, last = (part for _, part in entry.specifier)
        if entry.source in (COMMAND_LINE, self._app.sources.class_file):
            return True
        if path and path[0].lower() in {name.lower() for name in self._program_names}:
            return True
        # A line for every program is ours if it names our widgets, or misses only by case.
        if entry.specifier[0][0] == TIGHT or not self._widget_names.issuperset(path):
            return False
        own = {resource.name.lower() for resource in self._app.program.resources.values()}
        return bool(path) or last.lower() in own

    def _advice(self, entry: Entry) -> str:
        *path, last = (part for _, part in entry.specifier)
        words = [_nearest(part, self._widget_names | {"?"}) for part in path]
        words.append(_nearest(last, self._resource_names))
        mended = [word for word, part in zip(words, (*path, last), strict=True) if word != part]
        bindings = [binding for binding, _ in entry.specifier]
        loosened = [bindings[0] if path else LOOSE, *[LOOSE] * len(path)]
        for attempt in (bindings, loosened):
            guess = entry._replace(specifier=tuple(zip(attempt, words, strict=True)))
            if reached_specifiers(self._settings, [guess]):
                is_one_word = len(mended) == 1 and attempt is bindings
                return f"did you mean {mended[0] if is_one_word else guess.name}?"
        return "no widget there has such a resource"

    def _unloaded(self) -> Iterator[str]:
        app = self._app
        written = read_xresources(app.connection.display_name).entries
        reached = reached_specifiers(self._settings, written)
        # The preprocessor may change the spacing.
        held = {(entry.specifier, *entry.value.split()) for entry in app.sources.server_entries}
        missing = [
            entry
            for entry in {entry.specifier: entry for entry in written}.values()
            if (entry.specifier in reached or self._is_aimed(entry))
            and (entry.specifier, *entry.value.split()) not in held
        ]
        if missing and app.sources.has_read_xresources:
            yield from ("", "The server holds no resources, so ~/.Xresources was read directly.")
            yield "To load it for other programs too, run: xrdb -merge ~/.Xresources"
        elif missing:
            yield from ("", "Lines of ~/.Xresources that the server does not hold:", "")
            yield from map(_quote, missing)
            yield from ("", "To load them, run: xrdb -merge ~/.Xresources")


def _quote(entry: Entry) -> str:
    return f"{excerpt(entry.name)}: {excerpt(entry.value.strip())}"


def _owners(settings: list[Setting]) -> str:
    names = list(dict.fromkeys(setting.owner for setting in settings))
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names) if more <= 1 else f"{', '.join(names[:_NAMES_SHOWN])} and {more} more"


def _nearest(word: str, known: set[str]) -> str:
    if word in known:
        return word
    # Of a name and its class, prefer the one that starts in the same case as the word.
    ordered = sorted(known, key=lambda name: (name[:1].isupper() == word[:1].isupper(), name))
    by_lower_case = {name.lower(): name for name in ordered}
    close = get_close_matches(excerpt(word).lower(), by_lower_case, n=1)
    return by_lower_case[close[0]] if close else word
