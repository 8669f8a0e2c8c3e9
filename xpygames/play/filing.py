"""Getting ended games into the history, whatever stands in the way at first.

A game's file gets the ending, one transaction files the game under its id, and only then is the
file removed. What fails is tried again, by this run or by the next.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from xpygames.files import data_folder
from xpygames.play import background
from xpygames.play.background import FILING, SAVING
from xpygames.store import StoreError, warning_only
from xpygames.store.upgrade import upgrade_if_needed

if TYPE_CHECKING:
    from xpygames.store.history import Entry
    from xpygames.store.unfinished import Ending, GameFile

A_RECORD, NOT_SAVED = "newRecord", "notSaved"
"""The names of the sentences that can remark on an ended game."""

_POLL_SECONDS = 0.01
_LOCK_SECONDS = 0.5
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.5, 8.0


def entry_of(game: str, replay: Any, game_id: str, ending: Ending) -> Entry:
    """Work out the figures of an ended game of any kind."""
    from xpygames.play.stats.kinds import KINDS

    return KINDS[game].entry_of(replay, game_id, ending)


class EndedGame:
    """A game on its way from its file into the history."""

    def __init__(self, file: GameFile, replay: Any, ending: Ending, is_written: bool) -> None:
        self._file, self._replay, self.ending = file, replay, ending
        self._is_written = is_written
        self.is_filed = False
        self.remark: str | None = None
        """A_RECORD, NOT_SAVED or nothing, once filing has been tried."""

    def write(self) -> None:
        """Give the file its ending. If that fails the history may still take the game."""
        if not (self._is_written or self.is_filed):
            with warning_only():
                self._file.write(self._replay, self.ending)
                self._is_written = True

    def file(self) -> None:
        """Raise StoreError if the history takes no game now. Any other fault skips this one."""
        try:
            self._file_now()
        except StoreError:
            raise
        except Exception:
            sys.excepthook(*sys.exc_info())

    def _file_now(self) -> None:
        from xpygames.play.stats.kinds import KINDS
        from xpygames.store import history, locks, records

        kind = KINDS[self._file.game]
        entry = kind.entry_of(self._replay, self._file.id, self.ending)
        packed = history.pack(kind.name, self._replay)
        with locks.locked(_LOCK_SECONDS):
            upgrade_if_needed(entry_of)  # so that the earlier games keep their numbers
            history.add([(entry, packed)])
        remark = ""
        with warning_only():  # it is filed, so the games behind it need not wait
            self._file.remove()
        with warning_only():
            bests = (records.best(entry.category, each) for each in kind.record_rankings)
            remark = A_RECORD * any(best and best.id == entry.id for best in bests)
        self.remark, self.is_filed = remark, True


def _has_game_files() -> bool:
    with suppress(OSError):
        return bool(os.listdir(os.path.join(data_folder(), "unfinished")))
    return False


def _file_leftovers() -> None:
    """File the games that ended in a run which could not file them."""
    from xpygames.store.unfinished import saved_games

    for file, saved in reversed(saved_games()):
        if saved.ending and file.lock():
            try:
                if os.path.exists(file.path) and (replay := file.replay_in(saved)):
                    EndedGame(file, replay, saved.ending, is_written=True).file()
            finally:
                file.unlock()


def open_store(files_leftovers: bool = True) -> None:
    """Bring the store up to date before it is read. Trouble costs only a warning."""
    with warning_only():
        upgrade_if_needed(entry_of)
        if files_leftovers and _has_game_files():
            _file_leftovers()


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
        open_store(files_leftovers=False)

    def file_leftovers(self) -> None:
        """Start on those of earlier runs. A front end calls it once it has painted."""
        if _has_game_files():
            self._has_leftovers = True
            self._try()

    def file(self, file: GameFile, replay: Any, result: str) -> EndedGame:
        from xpygames.rules.replay import plain_name
        from xpygames.store.unfinished import Ending

        ending = Ending(result, time.strftime("%Y-%m-%d %H:%M:%S"), plain_name(self.player))
        game = EndedGame(file, replay, ending, is_written=False)
        self._unfiled.append(game)
        self._try()
        return game

    def _try(self) -> None:
        self._unfiled = [game for game in self._unfiled if not game.is_filed]
        self._is_trying = True
        SAVING.start(self._write_endings)

    def _write_endings(self) -> None:
        games = self._unfiled[:]
        for game in games:
            game.write()
        self._next_to_file = games  # not a copy in each job, since many jobs may be waiting
        FILING.start(lambda: self._file_all(self._next_to_file))

    def _file_all(self, games: list[EndedGame]) -> None:
        """File them in the order in which they ended, since streaks depend on it."""
        from xpygames.store import historylimit

        try:
            if self._has_leftovers:
                _file_leftovers()
                self._has_leftovers = False
            for game in games:
                if not game.is_filed:
                    game.file()
            if games:
                historylimit.enforce(self.history_megabytes)
        finally:
            for game in games:
                if not game.is_filed:
                    game.remark = NOT_SAVED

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
