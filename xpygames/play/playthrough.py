"""One game from its deal to its end: its log of moves, its clock and its standing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from xpygames.play.autosave import Autosave
from xpygames.play.clock import Clock
from xpygames.play.fairness import Fairness, Help
from xpygames.play.replay.recorder import Recorder
from xpygames.rules.game import Game
from xpygames.rules.mouse import Track
from xpygames.rules.replay import Move, Replay
from xpygames.solvers.search import Search, finish

if TYPE_CHECKING:
    from xpygames.play.filing import EndedGame
    from xpygames.store.unfinished import GameFile


G = TypeVar("G", bound=Game)

_MOVES_PER_SLICE = 500


class Playthrough(Generic[G]):
    """`game` is always what `moves` make of the board. An undo replaces it."""

    def __init__(
        self,
        game: G,
        fairness: Fairness,
        new_file: Callable[[], GameFile],
        now: Callable[[], float],
        file: GameFile | None = None,
    ) -> None:
        self.game = game
        self.fairness = fairness
        self.clock = Clock(now)
        self.autosave = Autosave(new_file, fairness, now, file)
        self.moves: list[Move] = []
        """Also those that did nothing, since they count as clicks."""
        self.effective: list[int] = []
        """Where in `moves` those are that did something."""
        self.undone: list[Move] = []
        self.watched: Replay[Any] | None = None
        """The replay that the moves come from, if this is one."""
        self._recorder: Recorder | None = None
        self.dealt_start: int | None = None
        """The cell that a no-guess board was dealt for, even if that move is taken back."""
        self.missed_grade = ""
        """The grade that was asked for, if no field of it was found."""
        self.is_unfair = False
        """A no-guess field was asked for, and none was found."""
        self.ended: EndedGame | None = None
        """Its end, once that is on its way into the history."""
        self.is_settled = False
        """Its end has been filed, or that has been tried."""
        self.remark = ""
        """What the store had to say then."""

    @property
    def is_replay(self) -> bool:
        return self.watched is not None

    @property
    def is_unfinished(self) -> bool:
        """Whether leaving it would cost the player something."""
        game = self.game
        return bool(self.effective) and game.is_started and not game.outcome and not self.is_replay

    @property
    def can_undo(self) -> bool:
        return bool(self.effective)

    def apply(self, move: Move) -> Iterable[int]:
        game, clock = self.game, self.clock
        changed = game.play(move.kind, move.cell)
        if changed != ():
            self.effective.append(len(self.moves))
        self.moves.append(move)
        if game.outcome:
            clock.stop_at(move.milliseconds)
            if not game.is_started:  # flags alone have won it
                self.fairness.forfeit(Help.NO_CLOCK)
        elif game.is_started and not clock.is_running:
            clock.run_from(0)  # after the deal, which is not the player's time
        return changed

    def undo(self) -> None:
        """Take back the last move that did something. The clock goes on."""
        self.game = finish(self.game_before_last_move())
        place = self.effective.pop()
        self.undone.append(self.moves[place])
        del self.moves[place:]
        self.ended, self.is_settled, self.remark = None, False, ""
        self._run_clock_if_started()
        if not self.game.is_started:
            self._recorder = None  # its times would run backwards

    def catch_up(self, stored: Replay[Any]) -> None:
        """Make the moves of a stored game, and stop the clock at its time."""
        for move in stored.moves:
            if not self.game.outcome:
                self.apply(move)
        self.clock.stop_at(stored.milliseconds)
        self.record_after(stored.track)
        self.is_settled = self.game.outcome is not None

    def hand_to_player(self) -> None:
        """Stop being a replay, and let the player go on from here."""
        self.record_after(self.track)
        self.watched, self.fairness.is_news = None, True
        self.clock.set_speed(1)
        self._run_clock_if_started()

    def _run_clock_if_started(self) -> None:
        if self.game.is_started:
            self.clock.run_on()
        else:
            self.clock.stop_at(0)

    @property
    def track(self) -> Track | None:
        """What the mouse has done so far."""
        if self.watched and (whole := self.watched.track):
            now = self.clock.milliseconds
            return whole._replace(events=tuple(e for e in whole.events if e.milliseconds <= now))
        return self._recorder.track if self._recorder else None

    def record_after(self, track: Track | None) -> Recorder:
        """Mouse events are added to this track from now on."""

        self._recorder = Recorder(track)
        return self._recorder

    def record(self, kind: str, column: float, row: float, left_chords: bool) -> None:
        """A mouse event. It must come before the move that it causes."""
        if not self.game.outcome and not self.is_replay:
            recorder = self._recorder or self.record_after(None)
            recorder.add(self.clock.milliseconds, kind, column, row, left_chords)

    def rewind(self) -> None:
        """Take back all moves."""
        self.game, self.moves, self.effective = self.game.restarted(), [], []
        self.is_settled = False

    def game_before_last_move(self) -> Search[G]:
        game, moves = self.game.restarted(), self.moves[: self.effective[-1]]
        for count, (_, kind, cell) in enumerate(moves, 1):
            game.play(kind, cell)
            if not count % _MOVES_PER_SLICE:
                yield
        return game

    def replay(self) -> Replay[Any]:

        game, fairness = self.game, self.fairness
        assert game.board
        standing = (fairness.help is not None, fairness.word, fairness.is_recovered)
        played = (game.board, game.setup, tuple(self.moves), self.clock.milliseconds)
        return Replay(*played, *standing, track=self.track, was_paused=self.clock.was_paused)

    def replay_to_keep(self) -> Replay[Any] | None:
        return self.replay() if self.is_unfinished else None
