"""The session's dealings with the store: results, replays and unfinished games."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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

        has_history: bool

        @property
        def shelf(self) -> Shelf[Any]: ...

        def record_game(self, replay: Replay[Any], outcome: Outcome) -> bool: ...

        def count_abandoned(self, level: Level, rules: Any) -> None: ...

        def best_replay(self, level: Level, rules: Any) -> Replay[Any] | None: ...


A_RECORD, NOT_SAVED = "newRecord", "notSaved"
"""The names of the sentences that can remark on a finished game."""

HISTORY_PREFIX = "history:"
"""With a number after it, this names the replay of a game in the history."""


class Keeper:
    """Trouble with reading raises StoreError. Trouble with writing costs only a message."""

    def __init__(self, book: Callable[[], Book] = lambda: store.records.BOOK) -> None:
        """`book` is called late, since the first picture needs none of the store."""
        self._book = book
        self.history_megabytes: int | None = None
        """A new limit for the history, which is stored with the next game."""

    def unfinished(self) -> UnfinishedGames[Replay[Any]]:
        return self._book().shelf.unfinished

    def record(self, played: Playthrough[Any]) -> str:
        """Store a finished game. Returns A_RECORD, NOT_SAVED or nothing."""
        played.autosave.read_note()
        played.autosave.drop()  # first, so that no kill leaves a game whose mines were seen
        background.wait()
        try:
            is_record = self._store(played.replay(), played.game.outcome)
        except StoreError as problem:
            warn(str(problem))
            return NOT_SAVED
        return A_RECORD if is_record else ""

    def _store(self, replay: Replay[Any], outcome: Outcome) -> bool:
        with self._kept_in_history(replay, outcome.name.lower()):
            return self._book().record_game(replay, outcome)

    @contextmanager
    def _kept_in_history(self, replay: Replay[Any], result: str) -> Iterator[None]:
        """Wraps the counting of the game. Trouble that foils both costs only one message."""
        if not self._book().has_history:
            yield
            return
        from xpygames.play import history
        from xpygames.store.files import locked

        unkept = ""
        with locked():
            try:
                history.keep(replay, result, self.history_megabytes)
            except StoreError as problem:
                unkept = str(problem)
            yield
        if unkept:
            warn(unkept)

    def give_up(self, played: Playthrough[Any]) -> None:
        """Leaving a game for another ends a streak, as a loss would."""
        book, replay = self._book(), played.replay()

        def count(has_note: bool) -> None:
            is_practice = replay.is_helped or has_note
            with self._kept_in_history(replay._replace(is_helped=is_practice), "abandoned"):
                if not is_practice:
                    book.count_abandoned(replay.level, replay.rules)

        played.autosave.drop(count)

    def expose(self, board: Board, help_: Help) -> None:
        """Make practice of the stored games on this board, whichever program has them."""
        games = self.unfinished()
        background.try_to(lambda: games.write_notes(lambda each: each.board == board, help_.value))

    def find_replay(self, source: str, level: Level, rules: object) -> Replay[Any]:
        """`source` is a file, "history:N", "last", or "best" for this level and these rules."""
        if source == "best":
            if replay := self._book().best_replay(level, rules):
                return replay
            raise StoreError(sentence("noBestGame", level=level))
        replay = self.read_replay(source)
        if source != "last":
            self.expose(replay.board, Help.REPLAY)
        return replay

    def read_replay(self, source: str) -> Replay[Any]:
        """`source` is a file, "history:N" or "last". Whoever shows its mines must expose() them."""
        book = self._book()
        if source == "last":
            if replay := book.shelf.last_replay():
                return replay
            raise StoreError(sentence("noLastGame"))
        if book.has_history and (number := _number_in_history(source)):
            from xpygames.play.history import HISTORY

            return HISTORY.replay(number)
        return book.shelf.read_replay(source)


def names_stored_game(source: str) -> bool:
    """Whether it is "last" or "history:N", rather than a file."""
    return source == "last" or bool(_number_in_history(source))


def _number_in_history(source: str) -> int | None:
    """A file of that name goes first."""
    digits = source.removeprefix(HISTORY_PREFIX)
    is_number = digits != source and digits.isascii() and digits.isdigit() and len(digits) < 19
    return int(digits) if is_number and not os.path.lexists(source) else None


find_replay = Keeper().find_replay
"""For minesweeper."""
