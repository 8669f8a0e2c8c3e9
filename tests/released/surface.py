"""What a user's command lines and resource files can name.

`python -m tests.released.surface > tests/released/VERSION.json` freezes it for a release.
"""

import json
import os
import tempfile
from unittest import mock

from tests.support.desktop import Desktop
from tests.support.manual import PROGRAMS
from tests.support.server import Xvfb
from xpygames.apps.tools import SUBCOMMANDS, _make_parser
from xpygames.apps.ttysweeper.keys import BINDING_OF
from xpygames.apps.ttysweeper.options import OPTIONS
from xpygames.xt.actions import actions_of
from xpygames.xt.application import Application
from xpygames.xt.connection import Connection

OPTION_TABLES = {each.command: each.option_table() for each in PROGRAMS} | {"ttysweeper": OPTIONS}


def meaning(option):
    needs_value = bool(option.argument) and not option.argument.startswith("[")
    return [option.specifier, needs_value, option.value]


def subcommands():
    return {n: _make_parser([n])._subparsers._group_actions[0].choices[n] for n in SUBCOMMANDS}


def _resources(*holders):
    return [f"{r.name}/{r.class_name}" for h in holders if h for r in h.resources.values()]


def _walk(widget, path=""):
    yield path + widget.name, widget
    for child in (*widget.distinct_children, *widget.popups):
        yield from _walk(child, f"{path}{widget.name}.")


def names_in(program, desktop):
    """Its widgets' paths, and the resources and actions of itself and of each class of widget."""
    with mock.patch.dict(os.environ, desktop.environment, clear=True):
        connection = Connection(desktop.name)
        app = Application(connection, program.command, program.class_name, [program.command], [])
        instance = program(app)
        instance.make_popups()
        connection.close()
    names = {"program": {*_resources(app, instance), *(f"{a}()" for a in actions_of(instance))}}
    names["widgets"] = set()
    for path, widget in (pair for shell in app.shells for pair in _walk(shell)):
        names["widgets"].add(f"{path}/{widget.class_name}")
        own = names.setdefault(widget.class_name, set())
        own.update(_resources(widget, widget.constraints), (f"{a}()" for a in actions_of(widget)))
    return names


def _freeze(desktop):
    return {
        "options": {
            command: {option.flag: meaning(option) for option in table}
            for command, table in OPTION_TABLES.items()
        },
        "subcommands": {
            name: " ".join(parser._option_string_actions) for name, parser in subcommands().items()
        },
        "terminal keys": " ".join(BINDING_OF),
        "names": {
            program.command: {k: " ".join(sorted(v)) for k, v in names_in(program, desktop).items()}
            for program in PROGRAMS
        },
    }


if __name__ == "__main__":
    with Xvfb() as server, tempfile.TemporaryDirectory() as home, Desktop(server.name, home) as d:
        print(json.dumps(_freeze(d), indent=1))
