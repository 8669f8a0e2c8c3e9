"""Filing replays from elsewhere in the history, each game once."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from xpygames.play.fairness import Help
from xpygames.play.filing import open_store, upgrade_if_needed
from xpygames.play.stats.kinds import KINDS
from xpygames.play.stored import expose
from xpygames.rules.board import Board
from xpygames.rules.replay import Replay, plain_name
from xpygames.store import StoreError, files, history, historylimit, historyreplays
from xpygames.store.formats.clubs.dates import end_of, unix_date
from xpygames.store.formats.replays import read_replay_file
from xpygames.store.history import Entry, Filter
from xpygames.store.unfinished import Ending

# A game that ends meanwhile waits while a batch is written, so batches are small.
_BATCH_GAMES = 100
_BATCH_SECONDS = 1.0


class RefusedError(Exception):
    """One file cannot be imported. The others can."""


@dataclass
class Counts:
    """What became of the replays so far. A game is counted as added only once it is stored."""

    added: int = 0
    already_there: int = 0
    of_other_players: int = 0


class Importer:
    """Takes files one by one, and stores them in batches. Call finish() after the last.

    Trouble with the history raises StoreError.
    """

    def __init__(self, player: str | None = None) -> None:
        """Import the games of `player`, or of everybody if that is None."""
        self.counts = Counts()
        self._player = None if player is None else plain_name(player).casefold()
        self._batch: list[tuple[Entry, bytes | None]] = []
        self._boards: set[Board] = set()
        self._stored_at = time.monotonic()
        upgrade_if_needed()  # so that the earlier games keep their numbers
        open_store()

    def take(self, path: str) -> None:
        """Import one file, or raise RefusedError."""
        try:
            game, replay = read_replay_file(path)
            ending = _ending_of(replay, path)
        except StoreError as problem:
            raise RefusedError(str(problem)) from None
        if self._player not in (None, ending.player.casefold()):
            self.counts.of_other_players += 1
            return
        game_id = _id_of(game, replay)
        # The figures take long, and a second import of a folder needs none.
        is_known = _was_imported(game_id, game, replay)
        entry = None if is_known else KINDS[game].entry_of(replay, game_id, ending)
        if entry is None or _was_played_here(entry):
            self.counts.already_there += 1
        else:
            self._batch.append(
                (entry._replace(origin="imported"), historyreplays.pack_replay(game, replay))
            )
            if isinstance(replay, Replay):
                self._boards.add(replay.board)
        if len(self._batch) >= _BATCH_GAMES or time.monotonic() > self._stored_at + _BATCH_SECONDS:
            self._store_batch()

    def finish(self) -> None:
        self._store_batch()
        if self.counts.added:
            historylimit.enforce()

    def _store_batch(self) -> None:
        if self._batch:
            expose(self._boards, Help.REPLAY)  # first, since the history will show their mines
            repeats = history.add(self._batch).count(None)
            self.counts.added += len(self._batch) - repeats
            self.counts.already_there += repeats
        self._batch, self._boards, self._stored_at = [], set(), time.monotonic()


def _ending_of(replay: Any, path: str) -> Ending:
    if isinstance(replay, Replay):
        outcome = replay.end().outcome
        result = outcome.name.lower() if outcome else "abandoned"
        return Ending(result, replay.ended or _time_of_file(path), replay.player)
    # Only the first solution of a puzzle counts, since no help is noted after it.
    is_won = replay.puzzle.is_solved and replay.puzzle.moves and not replay.was_solved
    return Ending("won" if is_won else "abandoned", _time_of_file(path), "")


def _time_of_file(path: str) -> str:
    with files.trying_to("read", path):
        return end_of(unix_date(os.stat(path).st_mtime_ns // 1000), 0)


def _id_of(game: str, replay: Any) -> str:
    """Digest the board and the time, which every format keeps. A puzzle has moves for a time."""
    if isinstance(replay, Replay):
        numbers = (*replay.board.grid, replay.milliseconds, *sorted(replay.board.mines))
    else:
        numbers = (*replay.puzzle.box, *replay.puzzle.start, *replay.puzzle.moves)
    return sha256(f"{game} {' '.join(map(str, numbers))}".encode()).hexdigest()[:32]


def _was_imported(game_id: str, game: str, replay: Any) -> bool:
    alike = Filter(game, milliseconds=replay.milliseconds)
    return any(old.id == game_id for page in history.pages(alike) for old in page)


def _was_played_here(new: Entry) -> bool:
    game, columns, rows, mines = new.category[:4]
    alike = Filter(game, columns, rows, mines, milliseconds=new.milliseconds)
    return any(_is_same(new, old) for page in history.pages(alike) for old in page)


def _is_same(new: Entry, old: Entry) -> bool:
    """Compare two games of the same size and time."""
    if old.origin == "imported":
        return False
    if old.par not in (None, new.par) or (not new.milliseconds and old.moves != new.moves):
        return False  # which spares the reading of its replay
    try:
        return _id_of(old.category.game, historyreplays.replay_of(old)) == new.id
    except StoreError:  # its replay is gone, so the 3BV and the day must stand in for the board
        return bool(new.milliseconds) and (old.par, old.ended[:10]) == (new.par, new.ended[:10])
