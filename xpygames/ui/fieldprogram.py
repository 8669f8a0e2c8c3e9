"""What the programs with a field of cells have in common: its size, and its actions."""

from __future__ import annotations

from xpygames.rules.chance import LARGEST_SEED
from xpygames.rules.grid import DIRECTIONS, Grid
from xpygames.sentences import sentence
from xpygames.ui.field import USUAL_CELL, Face, Field
from xpygames.ui.pointerlead import PointerLead
from xpygames.ui.wording import wording
from xpygames.xaw.cellgrid import LARGEST_CELL, SMALLEST_CELL, Cell
from xpygames.xt.actions import ActionError, action
from xpygames.xt.converters import LENGTH, OPTIONAL_INT, parse_integer
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.options import Option
from xpygames.xt.program import Program
from xpygames.xt.resources import Resource

LARGEST_X_SIDE = 250
"""Less than the rules allow, since every cell is a window."""

CELL_SIZE_OPTION = Option("-cellsize", ".cellSize", "N", "side of a cell, in pixels")
SEED_OPTION = Option("-seed", ".seed", "N", "deal the same field every time")
RESUME_OPTION = Option("-resume", ".resume", "", "go on with the last unfinished game")

_CELLS_PER_NOTCH = 3
_PAGE = 0.8


def status_text(name: str, letters: str = "") -> Resource[str]:
    return wording(name, "Status", "Status", letters)


def direction_named(name: str) -> tuple[int, int]:
    if name.lower() not in DIRECTIONS:
        raise ActionError(f"the direction is one of {', '.join(DIRECTIONS)}")
    return DIRECTIONS[name.lower()]


class FieldProgram(Program):
    """A program whose window has a field of cells."""

    cell_size = Resource(
        "cellSize", "CellSize", LENGTH, USUAL_CELL, limits=(SMALLEST_CELL, LARGEST_CELL)
    )
    seed = Resource("seed", "Seed", OPTIONAL_INT, None, limits=(0, LARGEST_SEED))

    field: Field

    def face_of(self, cell: int) -> Face:
        raise NotImplementedError

    def shown_face(self, cell: int) -> Face:
        """Give the game's face, unless something else has the field for a while."""
        return self.face_of(cell)

    def current_cell(self) -> int:
        """Give the cell that the player is at: the man's, or the cursor's."""
        raise NotImplementedError

    def misfit(self, grid: Grid) -> str:
        """Say why the field cannot take this shape, or return "" if it can."""
        if max(grid) > LARGEST_X_SIDE:
            return sentence("tooManyCells", most=LARGEST_X_SIDE)
        return self.field.misfit(*grid)

    def make_field(self, parent: Core, grid: Grid) -> None:
        is_exact = "cell_size" in self.chosen
        self.field = Field(parent, *grid, self.cell_size, is_exact, self.shown_face)
        self.pointer_lead = PointerLead(self.app.last_input, self.app.magnify)

    def present_value(self, attribute: str) -> object:
        is_side = attribute in ("rows", "columns")
        return getattr(self.field, attribute) if is_side else super().present_value(attribute)

    def make_popups(self) -> None:
        from xpygames.ui.dialogs.info import InfoShell

        self.info = InfoShell(self.shell, f"{self.command}_info", self.field.plain.lineage)

    @action("DrawCell")
    def draw_cell(self, widget: Core, event: Event, *place: str) -> None:
        cell: int | None = widget.index if isinstance(widget, Cell) else self.current_cell()
        if place:
            try:
                row, column = map(parse_integer, place)
            except ValueError:
                raise ActionError("the parameters are a row and a column") from None
            cell = Grid(self.field.rows, self.field.columns).cell_at(row, column)
        if cell is None:
            raise ActionError("there is no such cell")
        self.field.refresh([cell])

    @action("Scroll")
    def scroll(self, widget: Core, event: Event, direction: str, amount: str = "") -> None:
        down, right = direction_named(direction)
        if amount.lower() == "page":
            self.field.viewport.scroll_pages(right * _PAGE, down * _PAGE)
        else:
            self.field.scroll_cells(right * _CELLS_PER_NOTCH, down * _CELLS_PER_NOTCH)

    @action("Info")
    def show_info(self, widget: Core, event: Event) -> None:
        self.info.show()

    @action("Quit")
    def quit(self, widget: Core, event: Event) -> None:
        self.app.loop.stop()
