"""The ttysweeper command: how it starts, and how it ends."""

from __future__ import annotations

import io
import signal
import sys
from contextlib import redirect_stderr

from xpygames import __version__
from xpygames.apps.ttysweeper.game import TerminalGame
from xpygames.apps.ttysweeper.options import OPTIONS, open_session
from xpygames.apps.ttysweeper.terminal import Ended, Terminal
from xpygames.messages import FatalError, die_by, say_verbatim, show
from xpygames.play.sweeping import SweepSession
from xpygames.xt.options import help_text, parse_options

COMMAND = "ttysweeper"
SUMMARY = 'Classic minesweeper in a terminal. In the game, "?" lists the keys.'


def main() -> int:
    try:
        given = parse_options(COMMAND, OPTIONS, sys.argv[1:])
        flags = {option.flag for option, _ in given}
        if "-help" in flags:
            show(help_text(COMMAND, SUMMARY, OPTIONS))
        elif "-version" in flags:
            show(f"{COMMAND} (xpygames) {__version__}")
        else:
            _play(open_session(given))
        return 0
    except FatalError as problem:
        problem.report(COMMAND)
    except Ended as ending:
        die_by(ending.signal_number)
    except KeyboardInterrupt:
        die_by(signal.SIGINT)
    return 1


def _play(session: SweepSession) -> None:
    # A warning would tear the screen and then vanish with it, so it waits for the end.
    warnings = io.StringIO()
    try:
        with redirect_stderr(warnings):
            try:
                with Terminal() as terminal:
                    TerminalGame(session, terminal).run()
            finally:
                session.close()
    finally:
        say_verbatim(warnings.getvalue())
