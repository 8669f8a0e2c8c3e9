"""A minesweeper in a made-up theme that lights up under the pointer and draws its moves slowly.

    python -m tests.support.paintedgame THEME-SEED ROW... [scribble]

In a row, * is a mine. It prints won or lost. With `scribble`, it draws each 2 as a blot.
"""

import select
import sys
import time
from itertools import product

from Xlib import X, display

from tests.support.paintedfield import cell_box, paint, random_theme, tile

STEP_SECONDS = 0.004


class PaintedGame:
    def __init__(self, theme, board, is_scribbled):
        self.theme, self.is_scribbled = theme, is_scribbled
        self.signs = dict.fromkeys(product(range(len(board)), range(len(board[0]))), "H")
        self.mines = {(row, column) for row, column in self.signs if board[row][column] == "*"}
        self.pointed = None
        rows = paint(theme, ["H" * len(board[0])] * len(board))
        self.display = display.Display()
        events = X.ButtonPressMask | X.ButtonReleaseMask | X.PointerMotionMask | X.LeaveWindowMask
        root = self.display.screen().root
        self.picture = root.create_pixmap(len(rows[0]), len(rows), 24)
        self.gc = self.picture.create_gc()
        self.window = root.create_window(40, 40, len(rows[0]), len(rows), 0, 24, event_mask=events)
        self.window.change_attributes(background_pixmap=self.picture)
        self.put(0, 0, rows)
        self.window.map()

    def put(self, x, y, rows):
        for down, row in enumerate(rows, y):
            data = b"".join(bytes((blue, green, red, 0)) for red, green, blue in row)
            self.picture.put_image(self.gc, x, down, len(row), 1, X.ZPixmap, 24, 0, data)
        self.window.clear_area(x, y, len(rows[0]), len(rows))
        self.display.flush()

    def draw(self, cell, sign=None, fade=1):
        x, y, *size = cell_box(self.theme, *cell)
        sign = sign or self.signs[cell]
        shade = 25 * (cell == self.pointed) - self.theme.checker * (sum(cell) % 2)
        sign = "%" if sign == "2" and self.is_scribbled else sign
        self.put(x, y, tile(self.theme, sign, *size, shade, fade))

    def around(self, cell):
        near = product(*(range(at - 1, at + 2) for at in cell))
        return [other for other in near if other in self.signs and other != cell]

    def open(self, first):
        if first in self.mines:
            print("lost", flush=True)
            return
        flood = [first]
        for cell in flood:
            if self.signs[cell] == "H":
                count = len(self.mines.intersection(self.around(cell)))
                self.signs[cell] = str(count)
                for fade in (0, 0.3, 1):
                    self.draw(cell, fade=fade)
                    time.sleep(STEP_SECONDS)
                flood += [] if count else self.around(cell)
        if {cell for cell, sign in self.signs.items() if sign in "HF?"} == self.mines:
            print("won", flush=True)

    def cell_at(self, x, y):
        for cell in self.signs:
            left, top, width, height = cell_box(self.theme, *cell)
            if 0 <= x - left < width and 0 <= y - top < height:
                return cell
        return None

    def handle(self, event):
        cell = self.cell_at(event.event_x, event.event_y)
        if cell != self.pointed:
            before, self.pointed = self.pointed, cell
            for each in filter(None, (before, cell)):
                self.draw(each)
        if event.type == X.ButtonPress and not cell:
            print("clicked outside", flush=True)
        elif event.type == X.ButtonPress and event.detail == 1 and self.signs[cell] == "H":
            self.draw(cell, "0")  # pressed down, it looks like an open blank
            time.sleep(5 * STEP_SECONDS)
        elif event.type == X.ButtonRelease and cell and event.detail == 1:
            self.open(cell)
        elif event.type == X.ButtonRelease and cell and self.signs[cell] in "HF?":
            self.signs[cell] = "F?H"["HF?".index(self.signs[cell])]
            self.draw(cell)

    def run(self):
        while True:
            while self.display.pending_events():
                self.handle(self.display.next_event())
            select.select([self.display], [], [], 0.05)


if __name__ == "__main__":
    rows = [word for word in sys.argv[2:] if word != "scribble"]
    PaintedGame(random_theme(int(sys.argv[1])), rows, "scribble" in sys.argv).run()
