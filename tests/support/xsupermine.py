"""A running xsupermine, and a deal that its mines.txt gives away."""

import sys
from itertools import product

from tests.support.picture import read_line
from tests.support.running import Running

# The real program, but the clock is ahead by as many seconds as a file has bytes.
_WITH_A_FAST_CLOCK = """
import os, time
real = time.monotonic
time.monotonic = lambda: real() + os.path.getsize("skipped")
"""
_MAIN = "from xpygames.apps.xsupermine import main; main()"
_WITH_A_DEAL = "from xpygames.rules.chance import Chance; Chance.sample = lambda *_: {}\n"


class Game(Running):
    def lines(self, name):
        """Each line of a label, read from its pixels."""
        picture, (glyphs, size) = self.look(name), self.desktop.fixed_glyphs
        if picture.height < 3 * size[1] and (line := self.text(name)) != "<unreadable>":
            return [line]
        tops = range(picture.height % size[1] // 2, picture.height - size[1] + 1, size[1])
        rows = (picture.crop(0, top, picture.width, size[1]) for top in tops)
        return [line for row in rows if (line := read_line(row, glyphs, size))]

    def words(self, name):
        return " ".join(self.lines(name))

    @property
    def status(self):
        return self.words("message")

    @property
    def counters(self):
        """The mines and the marked cells."""
        return self.text("minecount"), self.text("markcount")

    @property
    def seconds(self):
        return int(self.text("timecount"))

    def skip(self, seconds):
        with open(self.desktop.home / "skipped", "a") as file:
            file.write("." * seconds)
        self.settle()

    def rounds(self):
        self.choose("details", "rounds")
        box = self.dialog("roundsbox")
        rows = [line.split() for line in Game.lines(box, "label")]
        box.click("ok")
        return rows


class Deal:
    def __init__(self, folder, side):
        lines = (folder / "mines.txt").read_text().splitlines()
        rows = [tuple(map(int, line.split(","))) for line in lines]
        self.mines = [(row, column) for row, column, _ in rows]
        self.super_mines = [(row, column) for row, column, is_super in rows if is_super]
        self.cells = list(product(range(side), repeat=2))
        self.safe = [cell for cell in self.cells if cell not in self.mines]
        self.numbered = [cell for cell in self.safe if self.number(cell)]

    def number(self, cell):
        return sum(max(abs(cell[0] - r), abs(cell[1] - c)) == 1 for r, c in self.mines)

    def open_face(self, cell):
        return f"digit{self.number(cell)}" if self.number(cell) else ""


def start(desktop, *options, deal=None, **how):
    """`deal` lists the cells that chance is to pick, the super mine first."""
    (desktop.home / "skipped").touch()
    script = _WITH_A_FAST_CLOCK + (_WITH_A_DEAL.format(deal) if deal else "") + _MAIN
    command = (sys.executable, "-c", script, "-name", "xsupermine")
    return desktop.start(*command, *options, kind=Game, **how)
