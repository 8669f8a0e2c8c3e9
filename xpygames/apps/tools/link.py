"""`xpygames link` and `unlink`: show the man pages and menu entries under ~/.local/share.

Each link leads through a folder of our own, xpygames/linked. That tells it from the user's
files and from an installer's links, even after the installation has moved or gone.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import sys
from glob import glob

from xpygames.messages import FatalError, printable, say, show
from xpygames.store.files import data_folder, make_folder, read_text, trying_to

_ENTRIES = "applications/xpygames-*.desktop"
_ICONS = "icons/hicolor/scalable/apps/xpygames-*.svg"
_PAGES = "man/man[67]/*.[67]"
_ENTRY_LIMIT = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add none."""


def run(arguments: argparse.Namespace) -> int:
    return _link() if arguments.command == "link" else _unlink()


def _link() -> int:
    commands = os.path.dirname(os.path.realpath(sys.argv[0]))
    share = os.path.join(os.path.dirname(commands), "share")
    names = _installed_names(share)
    if not names:
        raise FatalError(f"{share}: the man pages and menu entries are not installed there")
    _remove_links()
    status = 0
    for name in names:
        source, place = os.path.join(share, name), _place_of(name)
        if not os.path.lexists(place):
            _add_link(name, source, commands)
            show(printable(f"linked {place}"))
        elif os.path.realpath(place) == os.path.realpath(source):
            show(printable(f"already there: {place}"))
        else:
            say(f"xpygames: {place}: left alone: xpygames link did not make it")
            status = 1
    return status


def _unlink() -> int:
    lines = [printable(f"removed {place}") for place in _remove_links()]
    show("\n".join(lines) or "Nothing was linked.")
    return 0


def _own_folder() -> str:
    """The folder that all our links lead through."""
    return os.path.join(data_folder(), "linked")


def _place_of(name: str) -> str:
    """Where the link for a file of the installation's share/ belongs."""
    if name.startswith("man/"):  # man looks beside ~/.local/bin, whatever XDG_DATA_HOME says
        return os.path.join(os.path.expanduser("~"), ".local", "share", name)
    return os.path.join(os.path.dirname(data_folder()), name)


def _installed_names(share: str) -> list[str]:
    """Our files in a folder that other packages may use too."""
    pages, entries, icons = (glob(each, root_dir=share) for each in (_PAGES, _ENTRIES, _ICONS))
    pages = [name for name in pages if _is_our_page(os.path.join(share, name))]
    return sorted(pages + entries + icons)


def _is_our_page(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return re.match(rb"\.TH \S+ \S+ \S+ xpygames\b", file.readline(200)) is not None
    except OSError:
        return False


def _add_link(name: str, source: str, commands: str) -> None:
    own, place = os.path.join(_own_folder(), name), _place_of(name)
    with trying_to("write", own):
        make_folder(os.path.dirname(own))
        if name.endswith(".desktop"):
            with open(own, "wb") as file:
                file.write(os.fsencode(_with_full_paths(read_text(source, _ENTRY_LIMIT), commands)))
        else:
            os.symlink(source, own)
    with trying_to("link", place):
        make_folder(os.path.dirname(place))
        os.symlink(own, place)


def _with_full_paths(entry: str, commands: str) -> str:
    """A menu entry with its commands spelt out, since a desktop's PATH often lacks their folder."""

    def spell_out(line: re.Match[str]) -> str:
        key, path = line[1], os.path.join(commands, line[2])
        if key == "Exec" and re.search(r"[^\w/.+-]", path):
            path = '"' + re.sub(r'["`$\\]', r"\\\g<0>", path).replace("%", "%%") + '"'
            # GLib looks for the program before it reads %% as %, and no program may have an =.
            if "%" in path or "=" in path:
                path = rf'/bin/sh -c "exec \"\$0\"" {path}'
        return f"{key}={path}".replace("\\", r"\\").replace("\n", r"\n").replace("\r", r"\r")

    return re.sub(r"^(TryExec|Exec)=(.*)", spell_out, entry, flags=re.M)


def _remove_links() -> list[str]:
    own_folder, removed = _own_folder(), []
    for folder, _, files in os.walk(own_folder):
        for file in files:
            own = os.path.join(folder, file)
            place = _place_of(os.path.relpath(own, own_folder))
            with trying_to("remove", place):
                if _leads_into(place, folder):
                    os.remove(place)
                    removed.append(place)
    if os.path.lexists(own_folder):
        with trying_to("remove", own_folder):
            shutil.rmtree(own_folder)
    return sorted(removed)


def _leads_into(path: str, folder: str) -> bool:
    if not os.path.islink(path):
        return False
    return os.path.realpath(os.path.dirname(os.readlink(path))) == os.path.realpath(folder)
