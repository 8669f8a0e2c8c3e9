"""The twin of actions_probe.c, on our toolkit."""

import os
import sys

from xpygames.xt.actions import action
from xpygames.xt.core import Core
from xpygames.xt.program import Program

SIDE, COLUMNS = 10, 50


class Probe(Program):
    command = "probe"
    class_name = "Probe"
    summary = "Print the actions that fire."

    def __init__(self, app):
        super().__init__(app)
        board = Core(self.shell, "board")
        board.wanted_size = (SIDE * COLUMNS, SIDE * COLUMNS)
        for number in range(int(os.environ["WIDGETS"])):
            print(f"w{number}", file=sys.stderr, flush=True)
            child = Core(board, f"w{number}")
            child.border_width = 0
            child.configure(number % COLUMNS * SIDE, number // COLUMNS * SIDE, SIDE, SIDE)
        print("realize", file=sys.stderr, flush=True)

    @action("Log")
    def log(self, widget, event, *words):
        print(widget.name, event.type, "".join(f"[{word}]" for word in words), flush=True)


if __name__ == "__main__":
    sys.exit(Probe.main())
