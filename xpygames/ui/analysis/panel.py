"""The controls of the analysis board, which show below the field only while it is up."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from xpygames.play.analysis import guesswords
from xpygames.play.analysis.board import AnalysisBoard
from xpygames.play.analysis.session import AnalysingSession
from xpygames.rules.sweep import COVERED
from xpygames.sentences import sentence
from xpygames.solvers.guessing.comparison import MOST_GUESSES
from xpygames.ui.dialogs.gamedialogs import number_in
from xpygames.ui.dialogs.picklist import ListActions, PickList
from xpygames.ui.dialogs.prompts import Prompt
from xpygames.ui.field import Field
from xpygames.ui.statusline import StatusLine
from xpygames.xaw.command import Command
from xpygames.xaw.form import Form, constraints_of
from xpygames.xt.actions import ActionError, action
from xpygames.xt.events import Event

_LIST_DIGITS = 60


class _Row(NamedTuple):
    text: str
    cell: int | None = None

    def __str__(self) -> str:
        return self.text


class AnalysisPanel(Form, ListActions):
    """Buttons that edit, and the best guesses. Its accelerators give it keys while it shows."""

    def __init__(
        self,
        field: Field,
        session: AnalysingSession,
        show: Callable[[], None],
        cursor: Callable[[], int],
    ) -> None:
        """`show` paints what has changed, and then calls follow(). `cursor` gives its cell."""
        assert isinstance(field.parent, Form)
        super().__init__(field.parent, "analysis")
        self._form, self._field, self._session, self._show = field.parent, field, session, show
        self.is_managed = False
        self.marked_cell: int | None = None
        """That of the guess which is picked in the list."""
        self._listed: object = None

        def button(name: str, edit: Callable[[AnalysisBoard], None]) -> Command:
            return Command(self, name, partial(self._edit, edit))

        def set_cell(value: int, board: AnalysisBoard) -> None:
            board.set_cell(cursor(), value)

        for number in range(9):
            button(f"set{number}", partial(set_cell, number))
        button("setcovered", partial(set_cell, COVERED))
        button("setflag", lambda board: board.switch_flag(cursor()))
        button("fewer", partial(_add_mines, -1))
        self._total = button("total", self._ask_total)
        self._total.overrule("label", "the program writes the text, from its sentences")
        button("more", partial(_add_mines, 1))
        button("undoedit", AnalysisBoard.undo)
        button("redoedit", AnalysisBoard.redo)
        button("back", lambda board: session.leave_board())
        self._usage = StatusLine(self, "usage")
        self.list: PickList[_Row] = PickList(self, "guesses", "guessbar")
        self.list.follows_pointer = lambda row: row.cell is not None
        self.list.on_change = self._mark_pick
        self.list.callback = lambda index: self._reveal_pick()
        self._why = StatusLine(self, "why")
        self._prompt = Prompt(field.shell, "mineTotal", ("mines",), self._take_total)

    def follow(self) -> None:
        """Show, hide or update the controls, to match the session."""
        board = self._session.board
        if self.is_managed != (board is not None):
            if board:
                self.list.fit(_LIST_DIGITS, MOST_GUESSES + 1)
                if "from_vert" not in constraints_of(self).given:
                    constraints_of(self).from_vert = self._form.lowest_child().name
            self._form.manage(self, board is not None)
            self._field.refresh(range(self._field.rows * self._field.columns))
        if board is None:
            self._prompt.pop_down()
            return
        self._total.set_values(label=sentence("totalButton", total=board.sketch.mine_count))
        self._usage.say(*board.notes or [sentence("howToEdit")])
        if (listed := (board.sketch, board.guesses, board.summary)) != self._listed:
            self._listed = listed
            self._list_guesses(board)

    def _list_guesses(self, board: AnalysisBoard) -> None:
        if guesses := board.guesses:
            table = zip(guesswords.table(board.sketch.grid, guesses), guesses, strict=True)
            rows = [_Row("\t".join(texts), guess.cell) for texts, guess in table]
            self.list.show(rows, guesswords.heads(), guesswords.NUMBER_COLUMNS)
            self.list.pick(0)
            self._why.say(guesswords.why_best(guesses))
        else:
            is_busy = guesses is None
            self.list.show(
                [_Row(sentence("analysing") if is_busy else sentence("noGuessesListed"))]
            )
            self._why.say(sentence("howToAsk") if board.odds and not is_busy else " ")

    def _mark_pick(self) -> None:
        before, row = self.marked_cell, self.list.picked_row
        self.marked_cell = row.cell if row else None
        cells = (cell for cell in (before, self.marked_cell) if cell is not None)
        self._field.refresh([cell for cell in cells if cell < self._session.game.grid.size])

    def _reveal_pick(self) -> None:
        if self.marked_cell is not None:
            self._field.reveal(self.marked_cell)

    def _edit(self, edit: Callable[[AnalysisBoard], None]) -> None:
        if board := self._session.board:
            edit(board)
            self._show()

    def _ask_total(self, board: AnalysisBoard) -> None:
        self._prompt.show([str(board.sketch.mine_count)])

    def _take_total(self, values: list[str]) -> str | None:
        try:
            total = number_in(sentence("minesField"), values[0], 0, self._session.game.grid.size)
        except ValueError as problem:
            return str(problem)
        self._edit(lambda board: board.set_total(total))
        return None

    @action("Total")
    def total(self, event: Event, change: str = "") -> None:
        edits: dict[str, Callable[[AnalysisBoard], None]] = {
            "": self._ask_total,
            "more": partial(_add_mines, 1),
            "fewer": partial(_add_mines, -1),
        }
        if change.lower() not in edits:
            raise ActionError("the parameter is more or fewer, or none")
        self._edit(edits[change.lower()])

    @action("PickLine")
    def pick_line(self, event: Event, direction: str = "") -> None:
        super().pick_line(event, direction)
        self._reveal_pick()


def _add_mines(count: int, board: AnalysisBoard) -> None:
    board.set_total(board.sketch.mine_count + count)
