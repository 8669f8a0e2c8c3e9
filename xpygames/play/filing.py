"""Getting ended games into the history, whatever stands in the way at first.

A game's file gets the ending, one transaction files the game under its id, and only then is the
file removed. What fails is tried again, by this run or by the next.
"""

from __future__ import annotations

import os
import sys
import time
from typing import Any

from xpygames.play.fairness import A_RECORD, NOT_SAVED
from xpygames.play.series import LADDER
from xpygames.play.stats.kinds import KINDS
from xpygames.rules.replay import plain_name
from xpygames.store import (
    StoreError,
    has_saved_games,
    history,
    historylimit,
    historyreplays,
    locks,
    records,
    warning_only,
)
from xpygames.store.history import Entry
from xpygames.store.unfinished import Ending, GameFile, saved_games
from xpygames.store.upgrade import has_old_files

_LOCK_SECONDS = 0.5


def upgrade_if_needed() -> None:
    if has_old_files():
        from xpygames.store.upgrade import steps  # it takes 4 MB, and runs once

        steps.upgrade_if_needed(entry_of)


def entry_of(game: str, replay: Any, game_id: str, ending: Ending) -> Entry:
    """Work out the figures of an ended game of any kind."""

    return KINDS[game].entry_of(replay, game_id, ending)


class EndedGame:
    """A game on its way from its file into the history."""

    def __init__(self, file: GameFile, replay: Any, ending: Ending, is_written: bool) -> None:
        self._file, self._replay, self.ending = file, replay, ending
        self._is_written = is_written
        self.awaits_autosaves = True
        self.entry: Entry | None = None
        """Its row of the history, once the figures are worked out."""
        self.is_filed = False
        self.is_record = False
        self.was_tried = False
        """Whether a first try at filing it is over."""

    @property
    def remark(self) -> str:
        """Name the sentence that the status should add, if any."""
        if self.is_filed:
            return A_RECORD * self.is_record
        return NOT_SAVED * self.was_tried

    def take_over_file(self) -> None:
        """Run this behind the game's last autosave, which would undo an ending written earlier."""
        self.awaits_autosaves = False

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

        kind = KINDS[self._file.game]
        entry = self.entry = self.entry or kind.entry_of(self._replay, self._file.id, self.ending)
        packed = historyreplays.pack_replay(kind.name, self._replay)
        with locks.locked(_LOCK_SECONDS):
            upgrade_if_needed()  # so that the earlier games keep their numbers
            history.add([(entry, packed)])
        with warning_only():  # it is filed, so the games behind it need not wait
            self._file.remove()
        with warning_only():
            bests = (records.best(entry.category, each) for each in kind.record_rankings)
            is_ranked = LADDER not in entry.category.switches  # a stage keeps only its stars
            self.is_record = is_ranked and any(best and best.id == entry.id for best in bests)
        self.is_filed = True


def file_leftovers() -> None:
    """File the games that ended in a run which could not file them."""

    for file, saved in reversed(saved_games()):
        if saved.ending and file.lock():
            try:
                if os.path.exists(file.path) and (replay := file.replay_in(saved)):
                    EndedGame(file, replay, saved.ending, is_written=True).file()
            finally:
                file.unlock()


def end_game(file: GameFile, replay: Any, result: str, player: str) -> EndedGame:
    ending = Ending(result, time.strftime("%Y-%m-%d %H:%M:%S"), plain_name(player))
    return EndedGame(file, replay, ending, is_written=False)


def file_games(games: list[EndedGame], megabytes: int | None) -> None:
    """File them in the order in which they ended, since streaks depend on it."""
    for game in games:
        if not game.is_filed:
            game.file()
    if games:
        historylimit.enforce(megabytes)


def open_store(files_leftovers: bool = True) -> None:
    """Bring the store up to date before it is read. Trouble costs only a warning."""
    with warning_only():
        upgrade_if_needed()
        if files_leftovers and has_saved_games():
            file_leftovers()
