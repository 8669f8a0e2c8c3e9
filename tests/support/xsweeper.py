"""A running xsweeper, and a small board that the tests know by heart."""

import os
from unittest import mock

from tests.support.running import Running
from xpygames.play.stored import read_replay

KNOWN = """\
.......
.......
*..*...
.......
.*....*
"""
KNOWN_MINES = {(2, 0), (2, 3), (4, 1), (4, 6)}
KNOWN_SAFE = [(r, c) for r in range(5) for c in range(7) if (r, c) not in KNOWN_MINES]

_SIGNS = {"flag": "F", "question": "?", "mine": "*", "explosion": "!", "wrong": "x"}
_SIGNS |= {"ok": "o"}
_SIGNS |= {f"digit{number}": str(number) for number in range(1, 9)}


class Sweeper(Running):
    @property
    def status(self):
        return self.value("message", "label")

    def wait_for_status(self, part):
        """For what a search says, some time after the input."""
        self.desktop.wait_for(lambda: part in " ".join(self.status.split()), part)
        self.settle()

    @property
    def shape(self):
        """Columns and rows."""
        self.forget_widgets()
        last = [widget for widget in self.widgets.values() if widget.class_name == "Core"]
        row, column = max(tuple(map(int, each.name[1:].split("C"))) for each in last)
        return column + 1, row + 1

    def sign(self, cell):
        """One character for what the cell shows: # is covered, _ sunken, . an open 0, L lit."""
        picture = self.look(cell)
        if is_lit(picture):
            return "L"
        if face := self.face(cell):
            return _SIGNS.get(face, face)
        middle = picture.rows[picture.height // 2]
        return "#" if middle[-1] != picture.ground else "_" if middle[0] != picture.ground else "."

    def signs(self, rows=5, columns=7):
        return [
            "".join(self.sign((row, column)) for column in range(columns)) for row in range(rows)
        ]

    def hold(self, button, cell=None):
        self._use_button(button, True, cell)

    def release(self, button, cell=None):
        self._use_button(button, False, cell)

    def _use_button(self, button, is_down, cell):
        if cell:
            self.point(cell)
        self.desktop.button(button, is_down)
        self.settle()


def is_lit(picture):
    """It has brackets in its corners."""
    top, bottom = picture.rows[0], picture.rows[-1]
    return top[0] == top[-1] == bottom[0] == bottom[-1] != top[picture.width // 2]


def start(desktop, *options, board=None, **how):
    if board:
        (desktop.home / "board.txt").write_text(board)
        options = ("-board", "board.txt", *options)
    return desktop.start("xsweeper", *options, kind=Sweeper, **how)


def flags(game):
    """The flagged cells of the known board, with or without the cursor's frame."""

    def has_picture(cell):
        return len(game.look(cell).inset(5).colors) > 1

    def is_covered(cell):
        picture = game.look(cell)
        return picture.rows[0][picture.width // 2] != picture.ground

    cells = sorted([*KNOWN_MINES, *KNOWN_SAFE])
    return {cell for cell in cells if has_picture(cell) and is_covered(cell)}


def learn_mines(game, cells):
    """Read the secret pixel over each cell."""
    found = set()
    for cell in cells:
        game.point(cell)
        game.settle()
        if game.desktop.look(game.desktop.root, (0, 0, 1, 1)).ground == (0, 0, 0):
            found.add(cell)
    return found


def last_game(desktop, game="xsweeper"):
    """The replay that the last finished game left in this desktop's home."""
    with mock.patch.dict(os.environ, desktop.environment, clear=True):
        return read_replay("last", game)
