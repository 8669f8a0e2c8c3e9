"""Filing a run's ended games in the background, and trying again until the history has them."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from xpygames.play import background, doors
from xpygames.play.background import FILING, SAVING
from xpygames.store import has_saved_games
from xpygames.store.upgrade import has_old_files

if TYPE_CHECKING:
    from xpygames.play.filing import EndedGame
    from xpygames.store.unfinished import GameFile

_POLL_SECONDS = 0.01
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.5, 8.0


def upgrade_store() -> None:
    """Carry over what an earlier release stored, if there is anything."""
    if has_old_files():
        doors.filing.open_store(files_leftovers=False)


def new_file(game: str) -> GameFile:
    return doors.unfinished.GameFile(game)


class Filer:
    """Files one run's games in the background. Call work() after seconds_to_wake."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.player = ""
        self.history_megabytes: int | None = None
        """A new limit for the history, which is stored with the next game."""
        self._now = now
        self._unfiled: list[EndedGame] = []
        self._next_to_file: list[EndedGame] = []
        self._has_leftovers = False
        self._is_trying = False
        self._retry_at, self._retry_seconds = 0.0, _FIRST_RETRY_SECONDS
        upgrade_store()

    def file_leftovers(self) -> None:
        """Start on those of earlier runs. A front end calls it once it has painted."""
        if has_saved_games():
            self._has_leftovers = True
            self._try()

    def file(self, file: GameFile, replay: Any, result: str) -> EndedGame:
        game = doors.filing.end_game(file, replay, result, self.player)
        self._unfiled.append(game)
        SAVING.start(game.take_over_file)
        self._try()
        return game

    def _try(self) -> None:
        self._unfiled = [game for game in self._unfiled if not game.is_filed]
        self._is_trying = True
        SAVING.start(self._write_endings)

    def _write_endings(self) -> None:
        games = [game for game in self._unfiled if not game.awaits_autosaves]
        for game in games:
            game.write()
        self._next_to_file = games  # not a copy in each job, since many jobs may be waiting
        FILING.start(lambda: self._file_all(self._next_to_file))

    def _file_all(self, games: list[EndedGame]) -> None:
        try:
            if self._has_leftovers:
                doors.filing.file_leftovers()
                self._has_leftovers = False
            doors.filing.file_games(games, self.history_megabytes)
        finally:
            for game in games:
                game.was_tried = True

    @property
    def seconds_to_wake(self) -> float | None:
        if self._is_trying:
            return _POLL_SECONDS
        is_due = self._unfiled or self._has_leftovers
        return max(0, self._retry_at - self._now()) if is_due else None

    def work(self) -> None:
        """See how the last try went, and make another if its time has come."""
        if not self._is_trying:
            if self.seconds_to_wake == 0:
                self._try()
        elif not (SAVING.is_busy or FILING.is_busy):
            self._is_trying, self._next_to_file = False, []
            self._unfiled = [game for game in self._unfiled if not game.is_filed]
            self._retry_at = self._now() + self._retry_seconds
            longer = min(2 * self._retry_seconds, _LONGEST_RETRY_SECONDS)
            has_failed = self._unfiled or self._has_leftovers
            self._retry_seconds = longer if has_failed else _FIRST_RETRY_SECONDS

    def close(self) -> None:
        """Make a last try for what has failed so far."""
        background.wait()
        if not all(game.is_filed for game in self._unfiled):
            self._try()
            background.wait()
