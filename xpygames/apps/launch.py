"""The entry points of the commands. Most of a start is imports, so they are kept cheap here."""

import gc
import os
import sys
from importlib import import_module


def _launch(module: str, uses_x: bool = True) -> None:
    try:
        # Loading makes many objects and no garbage.
        gc.disable()
        if uses_x:
            import_module("xpygames.xt.quickimport")
        main = import_module(f"xpygames.apps.{module}").main
        gc.freeze()
        gc.enable()
        sys.exit(main())
    except KeyboardInterrupt:
        import signal

        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGINT)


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
