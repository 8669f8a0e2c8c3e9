"""Which part of the field is on the screen, and where."""

from __future__ import annotations

from xpygames.rules.grid import Grid

_CELL_WIDTH = 2
"""A cell is a space and a character, which makes it about square."""

_SMALLEST_FRAMED = (5, 5)


class View:
    """From the top, the screen holds the counters, the framed field, and the status.

    A screen too small for that shows cells alone.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.rows = self.columns = range(0)
        """Those that show."""
        self.top = self.left = 0
        """Where the character of the first cell is."""
        self.is_framed = False
        self.cell_width = _CELL_WIDTH

    def widen(self, is_wide: bool) -> None:
        """A wide cell has two characters."""
        self.cell_width = _CELL_WIDTH + is_wide

    def fit(self, height: int, width: int, status_lines: int, cursor: int, margin: int) -> None:
        """Scroll as little as keeps `margin` cells in sight around the cursor."""
        self.is_framed = height >= _SMALLEST_FRAMED[0] and width >= _SMALLEST_FRAMED[1]
        rows = height - 3 - status_lines if self.is_framed else height
        columns = (width - (3 if self.is_framed else 1)) // self.cell_width
        row, column = self.grid.place_of(cursor)
        self.rows = _scrolled(self.rows, rows, self.grid.rows, row, margin)
        self.columns = _scrolled(self.columns, columns, self.grid.columns, column, margin)
        self.top = 2 if self.is_framed else 0
        self.left = (width + 1 - len(self.columns) * self.cell_width) // 2

    @property
    def shows_all(self) -> bool:
        return (len(self.rows), len(self.columns)) == self.grid

    def place_of(self, cell: int) -> tuple[int, int]:
        row, column = self.grid.place_of(cell)
        y = self.top + row - self.rows[0]
        x = self.left + (column - self.columns[0]) * self.cell_width
        return y, x

    def cell_at(self, y: int, x: int) -> int | None:
        row = self.rows[0] + y - self.top
        column = self.columns[0] + (x + 1 - self.left) // self.cell_width
        is_visible = row in self.rows and column in self.columns
        return self.grid.cell_at(row, column) if is_visible else None


def _scrolled(shown: range, room: int, total: int, cursor: int, margin: int) -> range:
    count = max(1, min(room, total))
    margin = min(margin, (count - 1) // 2)
    start = shown.start if len(shown) == count or cursor in shown[:count] else cursor - count // 2
    start = min(max(start, cursor + margin + 1 - count), cursor - margin)
    start = max(0, min(start, total - count))
    return range(start, start + count)
