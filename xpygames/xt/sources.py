"""Where resources come from, and in which order."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from Xlib import X, Xatom

from xpygames.files import decode, in_home, packaged
from xpygames.messages import excerpt, warn
from xpygames.xt.connection import Connection, property_bytes
from xpygames.xt.options import Option
from xpygames.xt.server.transport import host_name
from xpygames.xt.xrm import searchpath
from xpygames.xt.xrm.database import LOOSE, TIGHT, Database, Entry
from xpygames.xt.xrm.resourcefile import SIZE_LIMIT, BadLine, ResourceText, parse_specifier

COMMAND_LINE = "the command line"
SERVER = "the server (xrdb)"
PLAIN = "-plain"
"""The customization of the 1990 look, which is that of the class's own file."""

_XRDB_SECONDS = 10
_MOST_WARNINGS = 20
_PALETTE_DEPTH = 8

_app_defaults: dict[str, str] = {}

SYSTEM_FILE_FILTERS: dict[str, Callable[[list[Entry]], list[Entry]]] = {}
"""By class name, a filter for the lines of the system's app-defaults file.

A program needs one if another program has the same class, since the file may be that one's.
"""


def set_app_defaults(class_name: str, text: str) -> None:
    """Give a program from outside this package its default resources, before it starts.

    `text` is what an app-defaults file would hold. It can #include the files that we ship.
    """
    _app_defaults[class_name] = text


class Sources:
    """All resource lines that a program starts with. In `entries`, later beats earlier."""

    def __init__(
        self,
        connection: Connection,
        name: str,
        class_name: str,
        given: Sequence[tuple[Option, str]],
    ) -> None:
        self._connection = connection
        self._names = (name, class_name)
        self.bad_lines: list[BadLine] = []
        self.missing_includes: list[BadLine] = []
        self.unexpanded_files: list[str] = []
        self.has_read_xresources = False
        self.server_entries: list[Entry] = []
        self.class_file: str | None = None
        personal = self._from_server() + self._from_environment() + self._from_options(given)
        self.entries = self._from_class_files(personal) + personal

    def _from_server(self) -> list[Entry]:
        connection = self._connection
        first_root = connection.info.roots[0].root
        shared = connection.ask_for_property(first_root, Xatom.RESOURCE_MANAGER, SIZE_LIMIT)
        screen_atom = connection.atom("SCREEN_RESOURCES")
        for_screen = connection.ask_for_property(connection.root.id, screen_atom, SIZE_LIMIT)
        text = ResourceText()
        data = property_bytes(shared)
        if data is not None:
            text.read(data, SERVER, numbered=False)
            self.server_entries = list(text.entries)
        elif not text.read_file(in_home(".Xdefaults")):
            text = read_xresources(connection.display_name)
            self.has_read_xresources = True
        text.read(property_bytes(for_screen) or b"", "the screen (xrdb -screen)", numbered=False)
        return self._accept(text)

    def _from_environment(self) -> list[Entry]:
        for_host = in_home(f".Xdefaults-{host_name()}")
        return self._from_file(os.environ.get("XENVIRONMENT", for_host))

    def _from_options(self, given: Sequence[tuple[Option, str]]) -> list[Entry]:
        text = ResourceText()
        for option, value in given:
            if option.flag == "-xrm":
                text.read(os.fsencode(value), COMMAND_LINE, numbered=False)
            elif option.specifier:
                specifier = ((TIGHT, self._names[0]), *parse_specifier(option.specifier))
                source = f"option {option.flag}"
                text.entries.append(Entry(specifier, decode(os.fsencode(value)), source))
        return self._accept(text, is_ours=True)

    def _search_terms(self, entries: list[Entry]) -> tuple[str, str, str]:
        """The class, customization and language under which to look for the class's files."""
        steering = ("customization", "Customization", "xnlLanguage", "XnlLanguage")
        database = Database(entry for entry in entries if entry.specifier[-1][1] in steering)
        scope = database.top.child(*self._names)
        language = scope.text("xnlLanguage", "XnlLanguage") or os.environ.get("LANG", "")
        return self._names[1], scope.text("customization", "Customization"), language

    def _from_class_files(self, personal: list[Entry]) -> list[Entry]:
        self.class_file = searchpath.user_file(*self._search_terms(personal))
        users = self._from_file(self.class_file, is_ours=True)
        terms = self._search_terms(users + personal)
        self._packaged_file = searchpath.packaged_file(terms[0], terms[1] or self._usual_look())
        self._packaged = self._from_file(self._packaged_file)
        shipped = self._packaged + self._from_program()
        system = self._from_file(searchpath.system_file(*terms))
        system = SYSTEM_FILE_FILTERS.get(self._names[1], list)(system)
        # A system file's line that only repeats one of ours is a default too, not a user's choice.
        # If a later line of ours replaces it, a copy of XMines must not undo XMines-color.
        our_lines = {entry[:2] for entry in shipped}
        replaced = our_lines - dict(entry[:2] for entry in shipped).items()
        system = [entry for entry in system if entry[:2] not in replaced]
        return [Entry(*e[:4], e[:2] in our_lines) for e in shipped + system] + users

    def _usual_look(self) -> str:
        """Choose the customization of the packaged file, for a user whose lines name none."""
        connection = self._connection
        is_true_color = connection.root_visual().visual_class == X.TrueColor
        has_colors = is_true_color and connection.screen.root_depth > _PALETTE_DEPTH
        return os.environ.get("XPYGAMES_CUSTOMIZATION") or ("-color" if has_colors else PLAIN)

    def with_dark_look(self) -> list[Entry]:
        """Return `entries`, with app-defaults/dark/ in place of the packaged file."""
        light = {entry[:2] for entry in self._packaged}
        kept = {e.specifier for e in self.entries if not e.is_default or e[:2] not in light}
        names = ("all", os.path.basename(self._packaged_file))
        dark = (e for name in names for e in self._from_file(packaged("app-defaults/dark", name)))
        return self.entries + [e._replace(is_default=True) for e in dark if e.specifier not in kept]

    def _from_program(self) -> list[Entry]:
        """The lines that were given to set_app_defaults."""
        class_name, text = self._names[1], ResourceText()
        if class_name in _app_defaults:
            source = f"the app-defaults of {class_name}"
            text.read(_app_defaults[class_name].encode(), source, packaged("app-defaults"))
        return self._accept(text, is_ours=True)

    def _from_file(self, path: str | None, is_ours: bool = False) -> list[Entry]:
        text = ResourceText()
        if path:
            text.read_file(path)
        return self._accept(text, is_ours)

    def _accept(self, text: ResourceText, is_ours: bool = False) -> list[Entry]:
        """Return the entries, note the faults, and warn of bad lines that were meant for us.

        With `is_ours`, all lines were. Otherwise it is those that start with our name or class.
        """
        self.bad_lines += text.bad_lines
        self.missing_includes += text.missing_includes
        self.unexpanded_files += text.files_with_macros
        ours = [bad for bad in text.bad_lines if is_ours or _first_word(bad.text) in self._names]
        for bad in ours[:_MOST_WARNINGS]:
            warn(f'{bad.place}: skipped "{bad.text}", which is not "name: value"')
        if rest := ours[_MOST_WARNINGS:]:
            warn(f"{rest[0].place}: skipped {len(rest):,} more of that kind, from here on")
        return text.entries


def _first_word(line: str) -> str:
    return line.replace(LOOSE, " ").replace(TIGHT, " ").lstrip(" ").partition(" ")[0]


def read_xresources(display_name: str) -> ResourceText:
    """Read ~/.Xresources as xrdb would load it."""
    path = in_home(".Xresources")
    text = ResourceText()
    text.read_file(path)
    if not text.needs_preprocessor:
        return text
    import subprocess  # slow to import, and seldom needed

    text = ResourceText()
    try:
        xrdb = subprocess.run(
            ["xrdb", "-display", display_name, "-n", path],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_XRDB_SECONDS,
            check=False,
        )
    except OSError:
        warn(f"{path} is left out: it needs the preprocessor, and xrdb is not installed")
    except subprocess.TimeoutExpired:
        warn(f"{path} is left out: xrdb did not expand it in {_XRDB_SECONDS} seconds")
    else:
        text.read(xrdb.stdout, path, numbered=False)
        if not text.entries and xrdb.stderr:
            warn(f"{path} is left out: {excerpt(decode(xrdb.stderr).splitlines()[0])}")
    return text
