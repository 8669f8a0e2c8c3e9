"""xmines: cross the minefield."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from xpygames.apps.field import COVERED, Face
from xpygames.apps.fieldprogram import (
    CELL_SIZE_OPTION,
    LARGEST_SIDE,
    SEED_OPTION,
    FieldProgram,
    direction_named,
    status_text,
)
from xpygames.apps.info import InfoShell, version_label
from xpygames.apps.palette import Ground
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import Crossing, Mark, Refusal, deal, usual_mine_count
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xaw.grid import Cell
from xpygames.xaw.label import Label
from xpygames.xaw.text import Text
from xpygames.xt.actions import action
from xpygames.xt.application import Application
from xpygames.xt.converters import INT, OPTIONAL_INT, parse_integer
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.options import Option
from xpygames.xt.resources import Resource

_SIDES = (3, LARGEST_SIDE)
_MARK_PICTURES = {Mark.MINED: "flag", Mark.SAFE: "ok"}


class XMines(FieldProgram):
    command = "xmines"
    class_name = "XMines"
    summary = "Walk the man from the top left corner to the bottom right one, and step on no mine."
    options = (
        CELL_SIZE_OPTION,
        Option("-rows", ".rows", "N", "height of the field"),
        Option("-columns", ".columns", "N", "width of the field"),
        Option("-mines", ".mines", "N", "number of mines"),
        SEED_OPTION,
    )

    rows = Resource("rows", "ArraySize", INT, 16, limits=_SIDES)
    columns = Resource("columns", "ArraySize", INT, 16, limits=_SIDES)
    mines = Resource("mines", "Mines", OPTIONAL_INT, None, limits=(0, None))

    no_mines_status = status_text("noMines")
    one_mine_status = status_text("oneMine")
    mines_status = status_text("mines")
    impossible_status = status_text("impossible")
    won_status = status_text("won")
    lost_status = status_text("lost")
    too_far_status = status_text("tooFar")
    marked_status = status_text("marked")
    visited_status = status_text("visited")
    edge_status = status_text("edge")
    no_hint_status = status_text("noHint")
    bad_count_status = status_text("badCount")

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self.grid = Grid(self.rows, self.columns)
        self._chance = Chance(self.seed)
        form = Form(self.shell, "form")
        version_label(form, "title")
        Command(form, "info", lambda: self.info.show())
        Label(form, "countlabel")
        self._count_field = Text(form, "mineinputcount")
        Command(form, "restart", self._restart)
        Command(form, "hint", self._hint)
        Command(form, "quit", app.loop.stop)
        self._counters = []
        for name in ("move", "hint", "safe", "mine"):
            Label(form, f"{name}label")
            self._counters.append(Label(form, f"{name}count"))
        self._message = Label(form, "message")
        self.make_field(form, self.grid)
        self.info = InfoShell(self.shell, "xmines_info", self.field.plain.lineage)
        self._deal(usual_mine_count(self.grid) if self.mines is None else self.mines)

    def current_cell(self) -> int:
        return self.game.man

    def face_of(self, cell: int) -> Face:
        game = self.game
        if cell == game.man:
            if game.outcome is Outcome.LOST:
                return Face(Ground.FATAL, ("explosion",))
            return Face(Ground.PLAYER, ("man", f"small{game.mines_near(cell)}"))
        if cell in game.visited:
            return Face(Ground.OPEN, (f"digit{game.mines_near(cell)}",))
        if game.outcome and (cell in game.mines or game.is_wrong(cell)):
            pictures = ("mine",) * (cell in game.mines) + ("wrong",) * game.is_wrong(cell)
            return Face(Ground.COVERED, pictures)
        if cell in game.marks:
            return Face(Ground.COVERED, (_MARK_PICTURES[game.marks[cell]],))
        return Face(Ground.COVERED, ("goal",)) if cell == game.goal else COVERED

    def _show(self, cells: Iterable[int] = (), status: str | None = None) -> None:
        game = self.game
        self.field.refresh(cells)
        counts = (game.moves, game.hints, game.count_marks(Mark.SAFE), game.count_marks(Mark.MINED))
        for counter, count in zip(self._counters, counts, strict=True):
            counter.set_values(label=str(count))
        if status is None:
            status = self._usual_status()
        if not game.is_possible and not game.outcome:
            status = f"{status} {self.impossible_status}"
        self._message.set_values(label=status)

    def _usual_status(self) -> str:
        game = self.game
        if game.outcome:
            return self.won_status if game.outcome is Outcome.WON else self.lost_status
        near = game.mines_near(game.man)
        text = (self.no_mines_status, self.one_mine_status, self.mines_status)[min(near, 2)]
        return text.replace("%d", str(near))

    def _refuse(self, refusal: Refusal) -> None:
        reasons = {
            Refusal.TOO_FAR: self.too_far_status,
            Refusal.MARKED: self.marked_status,
            Refusal.VISITED: self.visited_status,
        }
        self._show(status=reasons.get(refusal))

    def _deal(self, count: int) -> None:
        self.game = Crossing(self.grid, deal(self.grid, count, self._chance))
        self._count_field.set_text(str(len(self.game.mines)))
        self._show()

    def _restart(self) -> None:
        try:
            count = parse_integer(self._count_field.string)
        except ValueError:
            count = -1
        if count < 0:
            self._show(status=self.bad_count_status)
            return
        old = self.game
        self._deal(count)
        self.field.refresh({*old.visited, *old.marks, *(old.mines if old.outcome else ())})
        self.field.reveal(self.game.man)

    def _hint(self) -> None:
        if not self.game.outcome:
            cell = self.game.hint()
            if cell is None:
                self._show(status=self.no_hint_status)
            else:
                self._show([cell])
            self.field.reveal(self.game.man)

    def _target(self, widget: Core, direction: str) -> int | None:
        """The man's neighbour in a direction, or without one the cell that the event came from."""
        if not direction:
            return widget.index if isinstance(widget, Cell) else None
        self.field.reveal(self.game.man)
        cell = self.grid.step(self.game.man, direction_named(direction))
        if cell is None and not self.game.outcome:
            self._show(status=self.edge_status)
        return cell

    def _move(self, cell: int | None) -> None:
        game, before = self.game, self.game.man
        if cell is None:
            return
        if refusal := game.move(cell):
            self._refuse(refusal)
        else:
            self._show({before, cell, *((*game.mines, *game.marks) if game.outcome else ())})
            self.field.reveal(cell)

    def _mark(self, cell: int | None, mark: Mark) -> None:
        if cell is None:
            return
        if refusal := self.game.toggle_mark(cell, mark):
            self._refuse(refusal)
        else:
            self._show([cell])

    @action("MovePlayer")
    def move_player(self, widget: Core, event: Event) -> None:
        self._move(self._target(widget, ""))

    @action("Step")
    def step(self, widget: Core, event: Event, direction: str) -> None:
        self._move(self._target(widget, direction))

    @action("MarkMined")
    def mark_mined(self, widget: Core, event: Event, direction: str = "") -> None:
        self._mark(self._target(widget, direction), Mark.MINED)

    @action("MarkSafe")
    def mark_safe(self, widget: Core, event: Event, direction: str = "") -> None:
        self._mark(self._target(widget, direction), Mark.SAFE)

    @action("Hint")
    def hint(self, widget: Core, event: Event) -> None:
        self._hint()

    @action("Restart")
    def restart(self, widget: Core, event: Event) -> None:
        self._restart()


def main() -> None:
    sys.exit(XMines.main())
