"""CellGrid: a Form of square cells named R0C0, R0C1 and so on, each a real window.

So that a field of any size starts at once, a cell becomes a Python object only when something asks
for it, and is then a copy of the cell `plain`. The exception is a cell that is "singled out": one
that has resources of its own, from a resource line that names it or from editres.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import ClassVar

from xpygames.messages import FatalError
from xpygames.sentences import sentence
from xpygames.xaw.form import Form, constraints_of
from xpygames.xaw.viewport import Viewport
from xpygames.xt.connection import Window
from xpygames.xt.core import LARGEST_SIZE, Core, Size, clamp
from xpygames.xt.server.windowblock import WindowBlock

SMALLEST_CELL, LARGEST_CELL = 4, 256

# A shrinking window shrinks its cells to this size, and then scrolls.
_COMFORTABLE_CELL = 16
_FEWEST_IN_VIEW = 3


class Cell(Core):
    """One square of a CellGrid, named by its row and column."""

    def __init__(self, grid: CellGrid, name: str) -> None:
        self.grid = grid
        self.index = -1
        self._create_below(grid, name)
        if "border_width" not in self.chosen:
            # Two borders make one line, so a half that is rounded up would count twice.
            self.border_width = min(self.border_width, ceil(float(self.app.magnify) - 0.5))

    @property
    def described_name(self) -> str:
        return self.name if self.grid.is_singled_out(self) else "the cells"

    def values_changed(self, attributes: set[str]) -> None:
        self.grid.single_out(self)
        super().values_changed(attributes - {"width", "height"})
        self.grid.refresh([self.index])
        if self.window_id:
            self.grid.arrange_singled_out()


class CellGrid(Form):
    """A field of cells that scales and scrolls with its window. Subclasses define tile()."""

    cell_class: ClassVar[type[Cell]] = Cell

    def __init__(
        self, parent: Core, name: str, rows: int, columns: int, cell_size: int, is_exact: bool
    ) -> None:
        """Make the cells. With `is_exact`, they start at `cell_size` whatever the geometry."""
        super().__init__(parent, name)
        self.nominal_size = self.cell_size = cell_size
        """The size that was asked for, and the size that fits the window at present."""
        self._asked_size, self._is_exact = cell_size, is_exact
        self.plain = self.cell_class(self, "")
        self.viewport = Viewport(self)
        self._block = WindowBlock(self.app.connection)
        self._has_windows = False
        self.app.window_finders.append(self._cell_of_window)
        self._set_shape(rows, columns)

    def tile(self, index: int, cell: Cell) -> int:
        """Return the pixmap that the cell at this index shows, in the colours of `cell`."""
        raise NotImplementedError

    def forget_tiles(self) -> None:
        """Subclasses drop the pixmaps of tile() here, because the cell size has changed."""

    def opening_size(self, rows: int, columns: int) -> int:
        """Choose the size at which the cells of a grid of this shape start."""
        return self._asked_size

    # Cells

    def _set_shape(self, rows: int, columns: int) -> None:
        if reason := self.misfit(rows, columns):
            raise FatalError(reason)
        self.rows, self.columns = rows, columns
        self.nominal_size = self.opening_size(rows, columns)
        self._opening_room: Size | None = None
        """The room that it first got. Whenever it has just that, cells have `nominal_size`.

        It is (0, 0) if the user gave the window's size, since cells then always scale to fit.
        """
        self._cells: dict[int, Cell] = {}
        self._singled_out: dict[int, Cell] = {}
        for name in self.app.database.components:
            index = self._index_of_name(name)
            if index is not None and not self.scope.child(name, "Core").is_same(self.plain.scope):
                cell = self.cell_class(self, name)
                cell.index = index
                self.single_out(cell)

    def misfit(self, rows: int, columns: int) -> str:
        """Say why a grid of this shape is too large for an X window, or return ""."""
        size = self.opening_size(rows, columns)
        longest = max(self._size_of(rows, columns, size))
        if longest <= LARGEST_SIZE:
            return ""
        return sentence(
            "tooManyPixels",
            rows=rows,
            columns=columns,
            size=size,
            pixels=longest,
            most=LARGEST_SIZE,
        )

    def reshape(self, rows: int, columns: int) -> None:
        """Replace all cells, and ask for a window that fits the new ones."""
        self._set_shape(rows, columns)
        if self.window_id:
            self.window.unmap()
            self.window.destroy_sub_windows()
            self._has_windows = False
            self.child_changed()
            self.realize_children()
            self.update_mapping()

    def _name_of(self, index: int) -> str:
        return "R{}C{}".format(*divmod(index, self.columns))

    def _index_of_name(self, name: str) -> int | None:
        row, _, column = name[1:].partition("C")
        if len(name) > 10 or not (row.isdecimal() and column.isdecimal()):
            return None
        index = int(row) * self.columns + int(column)
        return index if index < self.rows * self.columns and self._name_of(index) == name else None

    def single_out(self, cell: Cell) -> None:
        self._cells[cell.index] = self._singled_out[cell.index] = cell

    def is_singled_out(self, cell: Cell) -> bool:
        return cell.index in self._singled_out

    def cell(self, index: int) -> Cell:
        cell = self._cells.get(index)
        if cell is None:
            cell = self._cells[index] = self.plain.copy(self._name_of(index))
            cell.index = index
        cell.window_id = self._block.first_id + index if self.window_id else 0
        cell.x, cell.y = self._corner(index)
        overhang = cell.border_width - self.plain.border_width
        cell.x, cell.y = cell.x - overhang, cell.y - overhang
        cell.width = cell.height = self.cell_size
        return cell

    def _cell_of_window(self, window_id: int) -> Cell | None:
        index = window_id - self._block.first_id
        return self.cell(index) if 0 <= index < self.rows * self.columns else None

    @property
    def children(self) -> Sequence[Core]:
        return [self.cell(index) for index in range(self.rows * self.columns)]

    @property
    def distinct_children(self) -> Sequence[Core]:
        others = (i for i in range(self.rows * self.columns) if i not in self._singled_out)
        return [self.cell(index) for index in [*self._singled_out, next(others, 0)]]

    # For -explain

    def why_ignored(self, attribute: str) -> str:
        if attribute in ("width", "height"):
            return "its size comes from cellSize, rows and columns"
        has_gaps = self.default_distance > 0 or max(self._gaps()) > 0
        is_covered = not has_gaps and all(c.mapped_when_managed for c in self.distinct_children)
        if attribute == "background" and is_covered:
            return f"the cells cover it: *{self.name}*background reaches them"
        return super().why_ignored(attribute)

    def why_ignored_in(self, child: Core, attribute: str) -> str:
        if attribute in ("width", "height"):
            return "all cells have one size, which cellSize sets"
        if attribute in ("horiz_distance", "vert_distance"):
            own, shared = (getattr(constraints_of(each), attribute) for each in (child, self.plain))
            return "" if own == shared else "all cells keep the same distance"
        is_placing = attribute in ("x", "y", *constraints_of(child).resources)
        return "a cell's row and column place it" if is_placing else ""

    def why_no_child(self, name: str) -> str:
        row, _, column = name[1:].partition("C")
        if name[:1] == "R" and row.isdecimal() and column.isdecimal():
            return f"the cells are R0C0 to {self._name_of(self.rows * self.columns - 1)}"
        return ""

    # Geometry

    def _gaps(self) -> Size:
        constraints, least = constraints_of(self.plain), -self.plain.border_width
        return max(constraints.horiz_distance, least), max(constraints.vert_distance, least)

    def _pitch(self, cell_size: int) -> Size:
        """The distance from one cell's corner to the next one's, across and down."""
        across, down = self._gaps()
        outer = cell_size + 2 * self.plain.border_width
        return outer + across, outer + down

    def _size_of(self, rows: int, columns: int, cell_size: int) -> Size:
        across, down = self._pitch(cell_size)
        return columns * across + self.default_distance, rows * down + self.default_distance

    def _corner(self, index: int) -> tuple[int, int]:
        (left, top), (across, down) = self._gaps(), self._pitch(self.cell_size)
        row, column = divmod(index, self.columns)
        return left + column * across, top + row * down

    def _corners(self) -> Iterator[tuple[int, int]]:
        (left, top), (across, down) = self._gaps(), self._pitch(self.cell_size)
        xs = range(left, left + self.columns * across, across)
        return ((x, y) for y in range(top, top + self.rows * down, down) for x in xs)

    def _smallest_cell(self) -> int:
        return min(self.nominal_size, self.app.scaled(_COMFORTABLE_CELL))

    def preferred_size(self) -> Size:
        return self._size_of(self.rows, self.columns, self.nominal_size)

    def minimum_size(self) -> Size:
        rows, columns = min(self.rows, _FEWEST_IN_VIEW), min(self.columns, _FEWEST_IN_VIEW)
        return self._size_of(rows, columns, self._smallest_cell())

    def _cell_size_for(self, room: Size) -> int:
        overhead = self._size_of(self.rows, self.columns, 0)
        fitting = min((room[0] - overhead[0]) // self.columns, (room[1] - overhead[1]) // self.rows)
        if self._opening_room is None:
            shell = self.shell
            has_geometry = (shell.placement.width or shell.placement.height) and not self._is_exact
            is_sized = has_geometry or shell.is_size_imposed
            self._opening_room = (0, 0) if is_sized else room
            # A field that never fitted the screen scrolls, however its window is resized.
            never_fitted = fitting < self.nominal_size and not is_sized
            self._least_cell_size = self.nominal_size if never_fitted else self._smallest_cell()
        if room == self._opening_room:
            return self.nominal_size
        limit = (LARGEST_SIZE - max(overhead)) // max(self.rows, self.columns)
        return clamp(fitting, self._least_cell_size, min(LARGEST_CELL, limit))

    def configure(self, x: int, y: int, width: int, height: int) -> None:
        size = self._cell_size_for((width, height))
        is_new = size != self.cell_size
        self.cell_size = size
        if is_new:
            self.forget_tiles()
        self.viewport.place((x, y, width, height), self._size_of(self.rows, self.columns, size))
        if is_new and self._has_windows:
            # While the parent is mapped, the server's work per child grows with their number.
            self.window.unmap()
            self._block.arrange(self._corners(), size)
            self.refresh(range(self.rows * self.columns))
            self.arrange_singled_out()
            self.update_mapping()

    def lay_out(self) -> None:
        """Do nothing: configure() has placed the cells."""

    def index_at(self, cell: Cell, x: int, y: int) -> int | None:
        """The cell in view at a point that is given relative to `cell`."""
        return self.index_of_point(x + cell.x + cell.border_width, y + cell.y + cell.border_width)

    def index_of_point(self, x: int, y: int) -> int | None:
        """The cell in view at a point of the grid's own window."""
        (left, top), (across, down) = self._gaps(), self._pitch(self.cell_size)
        row, column = (y - top) // down, (x - left) // across
        is_inside = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if is_inside and self.viewport.shows(x, y) else None

    def point_at(self, columns: float, rows: float) -> tuple[int, int]:
        """Convert a column and row, which may be fractions, to the nearest point of the window."""
        (left, top), (across, down) = self._gaps(), self._pitch(self.cell_size)
        x, y = left + round(columns * across), top + round(rows * down)
        return clamp(x, 0, self.width - 1), clamp(y, 0, self.height - 1)

    def place_in_cells(self, x: int, y: int) -> tuple[float, float]:
        """Convert a point of the grid's window to a column and row, with their fractions."""
        (left, top), (across, down) = self._gaps(), self._pitch(self.cell_size)
        return (x - left) / across, (y - top) / down

    def reveal(self, index: int) -> None:
        pitch = self._pitch(self.cell_size)
        self.viewport.reveal((*self._corner(index), *pitch), 2 * max(pitch))

    def scroll_cells(self, right: int, down: int) -> None:
        across, along = self._pitch(self.cell_size)
        self.viewport.scroll(right * across, down * along)

    # Windows

    def realize(self, inside: Window) -> None:
        super().realize(inside)
        self.viewport.scroll(0, 0)

    def update_mapping(self) -> None:
        super().update_mapping()
        self.viewport.arrange_windows()

    def realize_children(self) -> None:
        plain = self.plain
        plain.check_actions()
        self._has_windows = True
        tiles = (self.tile(index, plain) for index in range(self.rows * self.columns))
        attributes = plain.window_attributes()
        self._block.create(
            self.window_id,
            zip(self._corners(), tiles, strict=True),
            self.cell_size,
            plain.border_width,
            attributes.get("border_pixel", 0),
            plain.event_mask(),
        )
        if "border_pixmap" in attributes:
            self._block.tile_borders(self.rows * self.columns, attributes["border_pixmap"])
        if plain.mapped_when_managed:
            self.window.map_sub_windows()
        for index in self._singled_out:
            cell = self.cell(index)
            cell.check_actions()
            cell.window.change_attributes(**cell.window_attributes())
            cell.update_mapping()
        self.refresh(self._singled_out)
        self.arrange_singled_out()

    def arrange_singled_out(self) -> None:
        """Place the cells that have their own resources, so that their insides stay in line."""
        for index in self._singled_out:
            cell = self.cell(index)
            cell.window.configure(x=clamp(cell.x), y=clamp(cell.y), border_width=cell.border_width)
            if cell.border_width > self.plain.border_width:
                cell.window.raise_window()

    def refresh(self, indexes: Iterable[int]) -> None:
        """Repaint these cells with what tile() now says."""
        if self._has_windows:
            own, plain = self._singled_out, self.plain
            self._block.show((index, self.tile(index, own.get(index, plain))) for index in indexes)
