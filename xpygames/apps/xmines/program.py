"""xmines: cross the minefield."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable

from xpygames.apps.xmines.faces import plain_face
from xpygames.apps.xmines.settings import XMinesResources
from xpygames.apps.xmines.status import remark_on, wordings
from xpygames.play.coach import Coach, Scene
from xpygames.play.seeds import chance_per_deal
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import Crossing, Mark, deal, most_mines, usual_mine_count
from xpygames.rules.grid import Grid
from xpygames.rules.outcome import Outcome
from xpygames.solvers.search import Search
from xpygames.ui.coachfaces import coached
from xpygames.ui.field import Face
from xpygames.ui.fieldprogram import direction_named
from xpygames.ui.info import version_label
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form
from xpygames.xaw.grid import Cell
from xpygames.xaw.label import Label
from xpygames.xaw.text import Text
from xpygames.xt.actions import action
from xpygames.xt.application import Application
from xpygames.xt.converters import parse_integer
from xpygames.xt.core import Core
from xpygames.xt.events import Event
from xpygames.xt.loop import Timer

_UNVISITED = 9


class XMines(XMinesResources):
    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self.grid = Grid(self.rows, self.columns)
        self._chance = Chance(self.seed)
        self._fair_chances = chance_per_deal(self.seed)
        self._coach = Coach(self._scene)
        self._timer: Timer | None = None
        self._remark: str | None = None
        self._waiting: list[Callable[[], None]] = []
        form = Form(self.shell, "form")
        version_label(form, "title")
        Command(form, "info", lambda: self.info.show())
        Label(form, "countlabel")
        self._count_field = Text(form, "mineinputcount")
        Command(form, "restart", self._restart)
        Command(form, "hint", lambda: self._in_turn(self._hint))
        Command(form, "quit", app.loop.stop)
        self._counters = []
        for name in ("move", "hint", "safe", "mine"):
            Label(form, f"{name}label")
            self._counters.append(Label(form, f"{name}count"))
        self._message = Label(form, "message")
        self.make_field(form, self.grid)
        self._deal(usual_mine_count(self.grid) if self.mines is None else self.mines)

    def current_cell(self) -> int:
        return self.game.man

    def face_of(self, cell: int) -> Face:
        return coached(plain_face(self.game, cell), cell, self._coach)

    def _show(self, cells: Iterable[int] = (), remark: str | None = None) -> None:
        game = self.game
        self.field.refresh({*cells, *self._coach.take_changes()})
        self._remark = remark
        counts = (game.moves, game.hints, game.count_marks(Mark.SAFE), game.count_marks(Mark.MINED))
        for counter, count in zip(self._counters, counts, strict=True):
            counter.set_values(label=str(count))
        self._message.set_values(label=self._status_line())
        if self._coach.is_busy and not self._timer:
            self._timer = self.app.loop.call_later(0, self._work)

    def _status_line(self) -> str:
        if "deal" in self._coach.tasks:
            return self.dealing_status
        texts = wordings(self, self.game, self._remark, self._coach.advice, self._is_unfair)
        message = self._message
        room = message.width - 2 * message.internal_width
        return next((text for text in texts if message.font.width(text) <= room), texts[-1])

    def _work(self) -> None:
        self._timer, coach = None, self._coach
        before = coach.advice
        coach.tasks.work()
        self._show(remark=self._remark)
        if coach.advice is not before and coach.advice and coach.advice.cell is not None:
            self.field.reveal(coach.advice.cell)
        while self._waiting and not self._must_wait:
            self._waiting.pop(0)()

    @property
    def _must_wait(self) -> bool:
        return "deal" in self._coach.tasks or "hint" in self._coach.tasks

    def _in_turn(self, step: Callable[[], None]) -> None:
        """What the player does during a deal or the search for a hint takes effect after it."""
        if self._must_wait:
            self._waiting.append(step)
        else:
            step()

    def _scene(self) -> Scene:
        """After a loss, as it was before the last step."""
        game, shown = self.game, bytearray([_UNVISITED]) * self.grid.size
        for cell in game.visited - game.mines:
            shown[cell] = game.mines_near(cell)
        flags = {cell for cell, mark in game.marks.items() if mark is Mark.MINED}
        return Scene(self.grid, len(game.mines), bytes(shown), game.man, flags, game.goal)

    def _start(self, mines: frozenset[int], is_unfair: bool = False) -> None:
        self.game = Crossing(self.grid, mines)
        self._is_unfair = is_unfair
        self._hinted: int | None = None
        self._coach.clear()
        self._coach.follow()

    def _deal(self, count: int) -> None:
        count = min(count, most_mines(self.grid))
        self._waiting.clear()
        self._coach.tasks.cancel("hint")
        if self.no_guess:
            self._start(frozenset())  # every round opens alike
            self._coach.clear()
            self._coach.tasks.start("deal", self._deal_fairly(count, next(self._fair_chances)))
        else:
            self._start(deal(self.grid, count, self._chance))
        self._count_field.set_text(str(count))
        self._show()

    def _deal_fairly(self, count: int, chance: Chance) -> Search[None]:
        from xpygames.solvers.noguess import NoFairDealError, deal_crossing

        try:
            self._start((yield from deal_crossing(self.grid, count, chance)))
        except NoFairDealError:
            self._start(deal(self.grid, count, chance), is_unfair=True)

    def _restart(self) -> None:
        try:
            count = parse_integer(self._count_field.string)
        except ValueError:
            count = -1
        if count < 0:
            self._show(remark=self.bad_count_status)
            return
        old = self.game
        self._deal(count)
        self.field.refresh({*old.visited, *old.marks, *(old.mines if old.outcome else ())})
        self.field.reveal(self.game.man)

    def _hint(self) -> None:
        if not self.game.outcome:
            from xpygames.play.answers import safe_cells

            self._coach.say(None)
            self._coach.tasks.start("hint", self._mark_hint(safe_cells(self._scene())))
            self._show()

    def _mark_hint(self, proof: Search[list[int]]) -> Search[None]:
        cell = self.game.hint((yield from proof))
        if cell is None:
            self._show(remark=self.no_hint_status)
        else:
            self._hinted = cell
            self._show([cell])
        self.field.reveal(self.game.man)

    def _explain(self) -> None:
        game = self.game
        if not game.outcome:
            game.hints += 1
            self._coach.hint(game.man, self._hinted if self._hinted in game.marks else None)
            self._show()

    def _switch_odds(self) -> None:
        self._coach.switch_odds(self.game.outcome is not None)
        self._show()

    def _target(self, widget: Core, direction: str) -> int | None:
        """The man's neighbour in a direction, or without one the cell that the event came from."""
        if not direction:
            return widget.index if isinstance(widget, Cell) else None
        self.field.reveal(self.game.man)
        cell = self.grid.step(self.game.man, direction_named(direction))
        if cell is None and not self.game.outcome:
            self._show(remark=self.edge_status)
        return cell

    def _move(self, cell: int | None) -> None:
        game, before = self.game, self.game.man
        if cell is None:
            return
        if refusal := game.move(cell):
            self._show(remark=remark_on(self, refusal))
        else:
            self._hinted = None
            self._coach.follow(game.outcome is not None)
            if game.outcome is Outcome.LOST:
                self._coach.judge(self._scene(), cell)
            self._show({before, cell, *((*game.mines, *game.marks) if game.outcome else ())})
            self.field.reveal(cell)

    def _mark(self, cell: int | None, mark: Mark) -> None:
        if cell is None:
            return
        if refusal := self.game.toggle_mark(cell, mark):
            self._show(remark=remark_on(self, refusal))
        else:
            self._coach.say(None)
            self._show([cell])

    def _mark_in_turn(self, widget: Core, direction: str, mark: Mark) -> None:
        if direction:
            direction_named(direction)
        self._in_turn(lambda: self._mark(self._target(widget, direction), mark))

    @action("MovePlayer")
    def move_player(self, widget: Core, event: Event) -> None:
        self._in_turn(lambda: self._move(self._target(widget, "")))

    @action("Step")
    def step(self, widget: Core, event: Event, direction: str) -> None:
        direction_named(direction)  # a bad one is refused now, not in its turn
        self._in_turn(lambda: self._move(self._target(widget, direction)))

    @action("MarkMined")
    def mark_mined(self, widget: Core, event: Event, direction: str = "") -> None:
        self._mark_in_turn(widget, direction, Mark.MINED)

    @action("MarkSafe")
    def mark_safe(self, widget: Core, event: Event, direction: str = "") -> None:
        self._mark_in_turn(widget, direction, Mark.SAFE)

    @action("Hint")
    def hint(self, widget: Core, event: Event) -> None:
        self._in_turn(self._hint)

    @action("Reason")
    def reason(self, widget: Core, event: Event) -> None:
        self._in_turn(self._explain)

    @action("Odds")
    def odds(self, widget: Core, event: Event) -> None:
        self._in_turn(self._switch_odds)

    @action("Restart")
    def restart(self, widget: Core, event: Event) -> None:
        self._restart()


def main() -> None:
    sys.exit(XMines.main())
