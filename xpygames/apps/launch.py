"""The entry points of the commands. Most of a start is imports, so they are kept cheap here."""

import gc
import signal
import sys
from importlib import import_module


def _launch(module: str, uses_x: bool = True) -> None:
    # Python drops a KeyboardInterrupt that comes at certain points of an import. Until a program
    # has something to keep and sets its own handlers, Ctrl-C may simply end it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # loading makes many objects and no garbage
    if uses_x:
        import_module("xpygames.xt.quickimport")
    main = import_module(f"xpygames.apps.{module}").main
    sys.setswitchinterval(0.0005)  # so that a thread which files a game holds up no click
    gc.freeze()
    gc.enable()
    sys.exit(main())


def xmines() -> None:
    _launch("xmines")


def xsweeper() -> None:
    _launch("xsweeper")


def xsupermine() -> None:
    _launch("xsupermine")


def xcubes() -> None:
    _launch("xcubes.program")


def xmcheat() -> None:
    _launch("xmcheat.program")


def ttysweeper() -> None:
    _launch("ttysweeper.main", uses_x=False)


def xpygames() -> None:
    _launch("tools", uses_x=False)
