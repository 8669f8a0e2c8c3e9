"""The option -explain: why each of the user's resource lines does or does not take effect."""

from __future__ import annotations

import os
from collections.abc import Iterator

from xpygames.files import in_home
from xpygames.messages import excerpt, printable
from xpygames.xt.application import Application
from xpygames.xt.inspect.advice import Adviser
from xpygames.xt.inspect.settings import Setting, owners_of, reached_specifiers, settings_of
from xpygames.xt.options import Option
from xpygames.xt.server.transport import host_name
from xpygames.xt.sources import read_xresources
from xpygames.xt.xrm.database import Entry, Specifier
from xpygames.xt.xrm.resourcefile import ResourceText


def explain(app: Application, options: list[Option], own_lines: list[str]) -> str:
    """Write the report of -explain. `own_lines` is what the program adds about itself."""
    return "\n".join(map(printable, _Report(app, options, own_lines).lines()))


class _Report:
    """The text that -explain prints."""

    def __init__(self, app: Application, options: list[Option], own_lines: list[str]) -> None:
        self._own_lines = own_lines
        self._app = app
        self._settings = settings_of(app)
        self._adviser = Adviser(app, options, self._settings)
        self._latest = {entry.specifier: entry for entry in app.database.entries}
        # For each line's left side: the settings that it matches, grouped by the line that wins.
        self._contests: dict[Specifier, dict[Entry, list[Setting]]] = {}
        for setting in self._settings:
            fitting = setting.matches(app.database)
            for entry in dict.fromkeys(fitting):
                contests = self._contests.setdefault(entry.specifier, {})
                contests.setdefault(fitting[0], []).append(setting)

    def lines(self) -> Iterator[str]:
        app, adviser = self._app, self._adviser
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
        unmatched = [
            e for e in users if e.specifier not in self._contests and adviser.is_meant_for_us(e)
        ]
        if unmatched or app.sources.bad_lines:
            yield from ("", "Lines that match nothing:")
        for entry in unmatched:
            yield from (
                "",
                f"{excerpt(entry.name)}: {adviser.advice(entry)}",
                f"    from {entry.place}",
            )
        for bad in app.sources.bad_lines:
            yield from (
                "",
                f'{excerpt(bad.text)}: this is not "name: value"',
                f"    from {bad.place}",
            )
        yield from self._outline_fonts()
        yield from self._unread_files()
        yield from self._unloaded_xresources()
        yield from self._scheme()
        if own_lines := self._own_lines:
            yield from ("", *own_lines)

    def _scheme(self) -> Iterator[str]:
        scheme = self._app.scheme
        if scheme.source:
            yield from ("", f"The colour scheme is {'dark' if scheme.is_dark else 'light'}.")
            yield f"    from {scheme.source}"
            if reason := self._app.why_not_scheme:
                yield f"    is of no use: {reason}"

    def _outline_fonts(self) -> Iterator[str]:
        """Tell which font fontconfig chose for each name, since it answers any name."""
        fonts = self._app.fonts
        if fonts.why_no_outlines:
            yield from ("", f"Core fonts serve for outline fonts: {fonts.why_no_outlines}.")
        if in_use := fonts.outlines_in_use():
            yield from ("", "Outline fonts:")
        for name, strike in in_use.items():
            yield from (
                "",
                f"xft:{excerpt(name)} is {strike.title}, {strike.pixel_size:.3g} pixels",
            )
            yield from (f"    from {path}" for path in strike.files)

    def _effect_of(self, entry: Entry) -> Iterator[str]:
        latest = self._latest[entry.specifier]
        if latest is not entry:
            yield f"beaten by the later line {_quote(latest)}, from {latest.place}"
            return
        verdicts = list(self._verdicts_on(entry))
        for before, settings, after in verdicts:
            others = [each for _, alike, _ in verdicts if alike is not settings for each in alike]
            yield f"{before} {owners_of(settings, apart_from=others)}{after}"

    def _verdicts_on(self, entry: Entry) -> Iterator[tuple[str, list[Setting], str]]:
        """Each outcome of a line: the settings that have it, between the words that tell it."""
        for winner, settings in self._contests[entry.specifier].items():
            if winner is not entry:
                yield "beaten for", settings, f" by {_quote(winner)}, from {winner.place}"
                continue
            outcomes: dict[str, list[Setting]] = {}
            for setting in settings:
                outcomes.setdefault(setting.why_useless(entry), []).append(setting)
            if "" in outcomes and len(entry.specifier) == 1:
                # A line such as *background is not meant for the widgets that have no use for it.
                outcomes = {r: o for r, o in outcomes.items() if not r or r != o[0].why_ignored()}
            if "" in outcomes:
                yield "takes effect for", outcomes.pop(""), ""
            for reason, alike in outcomes.items():
                yield "is of no use to", alike, f": {reason}"

    def _missed(self, written: list[Entry]) -> list[Entry]:
        """Pick the lines of a file that are meant for this program but never reached it."""
        reached = reached_specifiers(self._settings, written)
        # The preprocessor may change the spacing.
        held = {(e.specifier, *e.value.split()) for e in self._app.sources.server_entries}
        return [
            entry
            for entry in {entry.specifier: entry for entry in written}.values()
            if (entry.specifier in reached or self._adviser.is_meant_for_us(entry))
            and (entry.specifier, *entry.value.split()) not in held
        ]

    def _unread_files(self) -> Iterator[str]:
        """Resource files that the user may think are read, but that are skipped or unreadable."""
        app, sources = self._app, self._app.sources
        reasons = {
            ".Xdefaults": "the server holds resources. To add it, run: xrdb -merge ~/.Xdefaults",
            f".Xdefaults-{host_name()}": "XENVIRONMENT names another file",
            app.class_name: (
                f"{sources.class_file} is found first"
                if sources.class_file
                else "XUSERFILESEARCHPATH leaves it out"
            ),
        }
        read = {os.path.realpath(path) for path in {e.source for e in app.database.entries}}
        for name, reason in reasons.items():
            text = ResourceText()
            if os.path.realpath(in_home(name)) not in read:
                text.read_file(in_home(name))
            if missed := self._missed(text.entries):
                yield from ("", f"~/{name} is not read, because {reason}")
                yield from (f"    {_quote(entry)}" for entry in missed)
        if (path := os.environ.get("XENVIRONMENT")) and not os.access(path, os.R_OK):
            yield from ("", f"XENVIRONMENT names {excerpt(path)}, which cannot be read.")
        for path in sources.unexpanded_files:
            yield from ("", f"{path} is read as it is, without the preprocessor.")
            yield "For its #define and #if lines to count, load it with xrdb -merge."
        for missing in dict.fromkeys(sources.missing_includes):
            yield from ("", f"{missing.text}: this file cannot be read")
            yield f"    included from {missing.place}"

    def _unloaded_xresources(self) -> Iterator[str]:
        app = self._app
        missing = self._missed(read_xresources(app.connection.display_name).entries)
        if missing and app.sources.has_read_xresources:
            yield from ("", "The server holds no resources, so ~/.Xresources was read directly.")
            yield "To load it for other programs too, run: xrdb -merge ~/.Xresources"
        elif missing:
            yield from ("", "Lines of ~/.Xresources that the server does not hold:", "")
            yield from map(_quote, missing)
            yield from ("", "To load them, run: xrdb -merge ~/.Xresources")
            if any(entry.source == in_home(".Xdefaults") for entry in app.database.entries):
                yield "After that ~/.Xdefaults is no longer read, so merge it too."


def _quote(entry: Entry) -> str:
    return f"{excerpt(entry.name)}: {excerpt(entry.value.strip())}"
