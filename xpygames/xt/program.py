"""A command: its options, resources and actions in one class, and its life from start to exit."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import ClassVar

from xpygames import __version__
from xpygames.messages import FatalError, die_by, show
from xpygames.sentences import SUFFIX
from xpygames.xt.application import Application
from xpygames.xt.connection import Connection, ServerGone
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.input.translations import Call
from xpygames.xt.options import COMMON_OPTIONS, STANDARD_OPTIONS, Option, help_text, parse_options
from xpygames.xt.resources import Configurable
from xpygames.xt.wmshell import ApplicationShell


def _serve_editres(widget: Core, message: Event) -> None:
    from xpygames.xt.inspect import editres  # few runs need it

    editres.serve(widget, message)


class Program(Configurable):
    """The base of a command. Subclasses build their main window under `shell` in __init__."""

    command: ClassVar[str]
    class_name: ClassVar[str]
    summary: ClassVar[str]
    options: ClassVar[tuple[Option, ...]] = ()

    def __init__(self, app: Application) -> None:
        app.program, app.serve_editres = self, _serve_editres
        app.takes_action = self.takes_action
        super().__init__(app, app.scope)
        names = app.database.components
        if "pluralRule" in names or any(name.endswith(SUFFIX) for name in names):
            from xpygames.xt.sentences import sentences_of  # it reads all the English sentences

            sentences_of(app)
        self.shell = ApplicationShell(app)

    def start(self) -> None:
        self.shell.pop_up()

    def make_popups(self) -> None:
        """Build the menus and dialogs: after the first paint, and before any action or timer."""

    def takes_action(self, widget: Core, event: Event, call: Call) -> bool:
        """Do something else in place of one of the program's actions, and return True if so."""
        return False

    def explanation(self) -> list[str]:
        """Tell -explain what, besides resources, decides how the program starts."""
        return []

    def finish(self) -> None:
        """Clean up, on every way out of the event loop. The server may be gone."""

    @classmethod
    def option_table(cls) -> list[Option]:
        """List all options. As in Xt, a program's own replaces a standard one of that name."""
        own = {option.flag for option in cls.options}
        shared = (*COMMON_OPTIONS, *STANDARD_OPTIONS)
        return [*cls.options, *(option for option in shared if option.flag not in own)]

    @classmethod
    def main(cls, argv: Sequence[str] | None = None) -> int:
        """Run the command, and return its exit status."""
        gc.disable()  # until the first paint: building makes many objects and no garbage
        try:
            return cls._run(sys.argv if argv is None else argv)
        except FatalError as problem:
            problem.report(cls.command)
        except KeyboardInterrupt:
            die_by(signal.SIGINT)
        except ServerGone:
            pass
        finally:
            gc.enable()
        return 1

    @classmethod
    def _run(cls, argv: Sequence[str]) -> int:
        table = cls.option_table()
        given = parse_options(cls.command, table, argv[1:])
        values = {option.flag: value for option, value in given}
        if "-help" in values:
            show(help_text(cls.command, cls.summary, table))
            return 0
        if "-version" in values:
            show(f"{cls.command} (xpygames) {__version__}")
            return 0
        own_name = os.path.basename(argv[0])
        if own_name.endswith(".py") or own_name.startswith("-"):
            own_name = cls.command
        name = values.get("-name") or os.environ.get("RESOURCE_NAME") or own_name
        app = Application(Connection(values.get("-display")), name, cls.class_name, argv, given)
        program = cls(app)
        if app.is_explaining:
            from xpygames.xt.inspect.explain import explain  # few runs need these
            from xpygames.xt.inspect.listing import listing
            from xpygames.xt.inspect.theme import theme

            program.make_popups()
            app.complete_widgets()
            if "-explain" in values:
                show(explain(app, table, program.explanation()))
            else:
                show(theme(app) if values["-printresources"].lower() == "theme" else listing(app))
            return 0
        program.start()
        app.loop.catch_signals()
        try:
            app.paint_early()
            gc.enable()
            program.make_popups()
            app.complete_widgets()
            app.loop.run()
        finally:
            program.finish()
        if app.loop.ending_signal:
            die_by(app.loop.ending_signal)
        return 0
