"""The session's dealings with the store: results, replays and unfinished games."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from xpygames import store
from xpygames.messages import warn
from xpygames.play import background
from xpygames.play.fairness import Help
from xpygames.sentences import sentence
from xpygames.store import StoreError

if TYPE_CHECKING:
    from xpygames.play.playthrough import Playthrough
    from xpygames.rules.board import Board
    from xpygames.rules.outcome import Outcome
    from xpygames.rules.replay import Replay
    from xpygames.rules.sweep import Level
    from xpygames.store.replays import Shelf
    from xpygames.store.unfinished import UnfinishedGames

    class Book(Protocol):
        """What the store keeps of one kind of game."""

        @property
        def shelf(self) -> Shelf[Any]: ...

        def record_game(self, replay: Replay[Any], outcome: Outcome) -> bool: ...

        def count_abandoned(self, level: Level, rules: Any) -> None: ...

        def best_replay(self, level: Level, rules: Any) -> Replay[Any] | None: ...


A_RECORD, NOT_SAVED = "newRecord", "notSaved"
"""The names of the sentences that can remark on a finished game."""


class Keeper:
    """Trouble with reading raises StoreError. Trouble with writing costs only a message."""

    def __init__(self, book: Callable[[], Book] = lambda: store.records.BOOK) -> None:
        """`book` is called late, since the first picture needs none of the store."""
        self._book = book

    def unfinished(self) -> UnfinishedGames[Replay[Any]]:
        return self._book().shelf.unfinished

    def record(self, played: Playthrough[Any]) -> str:
        """Store a finished game. Returns A_RECORD, NOT_SAVED or nothing."""
        played.autosave.read_note()
        played.autosave.drop()  # first, so that no kill leaves a game whose mines were seen
        background.wait()
        try:
            is_record = self._book().record_game(played.replay(), played.game.outcome)
        except StoreError as problem:
            warn(str(problem))
            return NOT_SAVED
        return A_RECORD if is_record else ""

    def give_up(self, played: Playthrough[Any]) -> None:
        """Leaving a game for another ends a streak, as a loss would."""
        book, game, is_practice = self._book(), played.game, played.fairness.help

        def count(has_note: bool) -> None:
            if not (is_practice or has_note):
                book.count_abandoned(game.level, game.setup)

        played.autosave.drop(count)

    def expose(self, board: Board, help_: Help) -> None:
        """Make practice of the stored games on this board, whichever program has them."""
        games = self.unfinished()
        background.try_to(lambda: games.write_notes(lambda each: each.board == board, help_.value))

    def find_replay(self, source: str, level: Level, rules: object) -> Replay[Any]:
        """`source` is a file, "last", or "best" for the record of this level and these rules."""
        book = self._book()
        if source == "last":
            replay, lack = book.shelf.last_replay(), sentence("noLastGame")
        elif source == "best":
            replay = book.best_replay(level, rules)
            lack = sentence("noBestGame", level=level)
        else:
            replay = book.shelf.read_replay(source)
            self.expose(replay.board, Help.REPLAY)
            return replay
        if replay is None:
            raise StoreError(lack)
        return replay


find_replay = Keeper().find_replay
"""For minesweeper."""
