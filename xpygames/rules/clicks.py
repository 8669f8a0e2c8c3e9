"""From mouse events to clicks and moves, by the rules of the minesweeper clubs."""

from typing import NamedTuple

from xpygames.rules.board import Board
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import FLAG, QUESTION, Rules

CLUB_RULES = Rules(first_click="any", flags_stop_flood=True)

# The states of the two main buttons. In RIGHT_IDLE the right one went down where it could do
# nothing. If the left one joins it, it was only the start of a chord, and is refunded.
_IDLE, _LEFT, _RIGHT, _RIGHT_IDLE, _BOTH, _BOTH_REFUND, _SPENT, _SHIFTED = range(8)

_TRANSITIONS = {
    (_IDLE, "lc"): (_LEFT, ""),
    (_IDLE, "rc"): (_RIGHT, "mark"),
    (_LEFT, "lr"): (_IDLE, "open"),
    (_LEFT, "rc"): (_BOTH, ""),
    (_RIGHT, "lc"): (_BOTH, ""),
    (_RIGHT, "rr"): (_IDLE, ""),
    (_RIGHT_IDLE, "lc"): (_BOTH_REFUND, ""),
    (_RIGHT_IDLE, "rr"): (_IDLE, ""),
    (_BOTH, "lr"): (_RIGHT, "chord"),
    (_BOTH, "rr"): (_SPENT, "chord"),
    (_BOTH_REFUND, "lr"): (_RIGHT, "chord"),
    (_BOTH_REFUND, "rr"): (_SPENT, "chord"),
    (_SPENT, "lr"): (_IDLE, ""),
    (_SPENT, "rc"): (_BOTH, ""),
    (_SHIFTED, "lr"): (_IDLE, "chord"),
    **{(state, "cc"): (_BOTH, "") for state in range(8)},
    (_RIGHT_IDLE, "cc"): (_BOTH_REFUND, ""),
    **{(state, "sc"): (_SHIFTED, "") for state in range(8)},
    **{(state, "mr"): (state, "chord") for state in range(8)},
    **{(state, "pf"): (state, "mark") for state in range(8)},
}
"""For a state and an event: the next state, and the kind of click."""


class Click(NamedTuple):
    """A left, right or double click, whose kind is "open", "mark" or "chord"."""

    event: int
    """The index in the track of the event that made it."""
    kind: str
    cell: int | None
    """None outside the field."""
    is_effective: bool
    """It opened a safe cell, flagged a mine for the first time, or as a chord opened anything."""


class Clicks:
    """Plays a track on a board, up to the end of the game. Times stay those of the track."""

    def __init__(self, board: Board, rules: Rules, track: Track, opens_flags: bool = False) -> None:
        """`opens_flags` is for a track made from moves, since a key can open a flagged cell."""
        self.track, self.opens_flags = track, opens_flags
        self.game = rules.start(board)
        self.all: list[Click] = []
        self.moves: list[Move] = []
        """Also those that did nothing. A click outside the field, or to open a flag, is no move."""
        self.changes: list[tuple[str, int]] = []
        """The kind and cell of each move that did something."""
        self.question_mark_removals: set[int] = set()
        """The indexes of the events that took a question mark away."""
        self.start: int | None = None
        """The index of the event that started the clock."""
        self.length = len(track.events)
        """How many events belong to the game."""
        self.flag_count = 0
        """Without the flags that a win adds."""
        self._uncounted = 0
        self._flagged_mines: set[int] = set()
        self._skips_question_marks = False
        self._play()

    @property
    def counted(self) -> list[Click]:
        """Before the clock starts, clicks count only for as long as some flag stands."""
        return self.all[self._uncounted :]

    def _play(self) -> None:
        game, track, state = self.game, self.track, _IDLE
        for index, event in enumerate(track.events):
            if event.kind == "mv":
                continue
            if event.kind == "mt":
                self._skips_question_marks ^= True
            before = state
            state, kind = _TRANSITIONS.get((state, event.kind), (state, ""))
            if not kind:
                continue
            cell = track.cell_under(event, game.grid)
            is_on_open_cell = cell is not None and game.is_open(cell)
            if event.kind == "rc" and (cell is None or is_on_open_cell):
                state = _RIGHT_IDLE
            if before == _BOTH_REFUND and state != before:
                self._refund()
            if kind == "open" and is_on_open_cell and track.left_chords:
                kind = "chord"
            if cell is not None or kind != "chord":
                self._click(index, kind, cell)
            if game.outcome:
                self.length = index + 1
                return

    def _refund(self) -> None:
        if len(self.all) > self._uncounted and self.all[-1].kind == "mark":
            last = self.all[-1]
            if last.cell is None or self.game.is_open(last.cell):
                self.all.pop()
                if last.cell is not None:
                    self.moves.pop()

    def _click(self, index: int, kind: str, cell: int | None) -> None:
        game, is_effective = self.game, False
        was_flag = cell is not None and game.shown[cell] == FLAG
        if cell is not None and (kind != "open" or not was_flag or self.opens_flags):
            if kind == "mark" and game.shown[cell] == QUESTION:
                self.question_mark_removals.add(index)
            is_effective = self._move(index, kind, cell)
            if kind == "open":
                is_effective &= not game.is_mine(cell)
            elif kind == "mark":
                if was_flag and self._skips_question_marks and game.rules.question_marks:
                    self._move(index, kind, cell)
                is_new = game.shown[cell] == FLAG and cell not in self._flagged_mines
                if is_effective := is_new and game.is_mine(cell):
                    self._flagged_mines.add(cell)
        self.all.append(Click(index, kind, cell, is_effective))
        if self.start is None and (game.is_started or game.outcome):
            self.start = index
        elif self.start is None and not game.flags:
            self._uncounted = len(self.all)
            self._flagged_mines.clear()

    def _move(self, index: int, kind: str, cell: int) -> bool:
        game = self.game
        self.moves.append(Move(self.track.events[index].milliseconds, kind, cell))
        if game.play(kind, cell) == ():
            return False
        self.changes.append((kind, cell))
        self.flag_count = game.flag_count - game.flags_added_by_win
        return True


def replay_of(
    board: Board, track: Track, question_marks: bool = False, is_helped: bool = False
) -> Replay[Rules]:
    """The game that a track from another program plays. Its times may count from any moment.

    `question_marks` says whether they are on when the track begins.
    """
    events = track.events
    if not question_marks and any(event.kind == "mt" for event in events):
        # Rules do not change during a game, so these have the marks, and the track turns them off.
        question_marks = True
        track = track._replace(events=(events[0]._replace(kind="mt"), *events))
    rules = CLUB_RULES._replace(question_marks=question_marks)
    clicks = Clicks(board, rules, track)
    events = track.events[: clicks.length]
    # A clock that never started stays at 0.
    start = events[-1 if clicks.start is None else clicks.start].milliseconds if events else 0
    timed = [MouseEvent(t - start if t > start else 0, kind, x, y) for t, kind, x, y in events]
    moves = tuple(Move(max(time - start, 0), kind, cell) for time, kind, cell in clicks.moves)
    duration = timed[-1].milliseconds if timed else 0
    track = track._replace(events=tuple(timed))
    return Replay(board, rules, moves, duration, is_helped, track=track)
