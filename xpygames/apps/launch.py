"""The entry points of the commands. Each imports only its own program."""

import gc
import signal
import sys
from importlib import import_module


def _launch(module: str) -> None:
    # Python drops a KeyboardInterrupt that comes at certain points of an import. Until a program
    # has something to keep and sets its own handlers, Ctrl-C may simply end it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # loading makes many objects and no garbage
    main = import_module(f"xpygames.apps.{module}").main
    sys.setswitchinterval(0.0005)  # so that saving a game in a thread does not delay a click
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
    _launch("ttysweeper.main")


def xpygames() -> None:
    _launch("tools")
