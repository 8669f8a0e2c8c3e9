"""Putting the old results into the history, in one transaction. Doing it again adds nothing."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from xpygames.store import StoreError, history, historyreplays
from xpygames.store.formats.replays import REPLAY_FORMATS
from xpygames.store.history import Entry
from xpygames.store.records import Tally
from xpygames.store.schema import FAIR_WIN
from xpygames.store.unfinished import Ending
from xpygames.store.upgrade import OLD_FOLDERS, oldrecords
from xpygames.store.upgrade.oldfiles import OldFiles, id_from, old_path
from xpygames.store.upgrade.oldhistory import OldHistory
from xpygames.store.upgrade.oldrecords import Best, CarriedIds, OldTable

EntryMaker = Callable[[str, Any, str, Ending], Entry]
"""Takes a game's name, a replay, an id and an ending."""


def carry_results(db: Connection, old: OldFiles, entry_of: EntryMaker) -> None:
    for game in ("xsweeper", "xmines"):  # the sweepers first, since their games have numbers
        _MineResults(db, old, entry_of, game).carry()
    for entry in (*oldrecords.cube_records(old), *oldrecords.rounds(old)):
        history.insert(db, entry, None)


def _as_best(game: Entry) -> tuple[object, ...]:
    return game.category, game.ended[:10], game.result, game.help, game.milliseconds, game.par


class _MineResults:
    """The old folder of the sweepers, or that of xmines."""

    def __init__(self, db: Connection, old: OldFiles, entry_of: EntryMaker, game: str) -> None:
        self._db, self._old, self._entry_of, self._game = db, old, entry_of, game
        self._format = REPLAY_FORMATS[game]
        self._marks: set[str] = set()
        """Ids by which a copy of this folder is known again, even after further games."""
        self._last_in_history: bytes | None = None
        self._matched: set[int] = set()

    def carry(self) -> None:
        tables = oldrecords.tables(self._old, self._game)
        for table in tables:
            history.add_category(self._db, table.category)
        if self._game == "xsweeper":
            self._carry_history()
        bests = [best for table in tables for best in table.bests]
        for best in sorted(bests, key=lambda each: (each.entry.ended, -each.entry.milliseconds)):
            self._carry_best(best)
        last_id = self._carry_last()
        if tables:
            self._marks.add(id_from([(*each.category, *each.tally) for each in tables], last_id))
            self._carry_counts(tables)

    def _carry_history(self) -> None:
        db, source, ids = self._db, OldHistory(self._old), CarriedIds()
        query = "SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'"
        highest = db.execute(query).fetchone()[0]
        # A history that was mended comes after its bests, which were carried without it.
        carried = set(map(_as_best, history.select(db, "origin = 'carried'")))
        for entry, replay in source.games():
            if entry.origin == "carried":
                entry = ids.give(entry)
            elif entry.result != "abandoned":
                self._last_in_history = replay
            self._marks = self._marks or {entry.id}
            if carried and entry.origin == "upgraded" and _as_best(entry) in carried:
                continue
            numbered = entry._replace(number=max(entry.number, highest + 1))
            highest = history.insert(db, numbered, replay) or highest
        if source.highest_number > highest:
            db.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
            db.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", [source.highest_number])
        if source.megabytes:
            statement = "INSERT OR IGNORE INTO settings (name, value) VALUES ('megabytes', ?)"
            db.execute(statement, [source.megabytes])

    def _carry_best(self, best: Best) -> None:
        entry, name = best
        self._marks.add(entry.id)
        number = self._row_of(entry)
        stored = self._db.execute("SELECT data FROM replays WHERE number = ?", [number]).fetchone()
        replay = None
        if name and not (stored and self._unpack(stored[0])):
            path = old_path(OLD_FOLDERS[self._game], "best", name)
            replay = self._old.read(path, self._format.read, is_due=True)
        packed = replay and historyreplays.pack_replay(self._game, replay)
        if number is None:
            if replay:
                full = self._entry_of(self._game, replay, entry.id, Ending("won", entry.ended, ""))
                moves = entry.moves or full.moves
                entry = entry._replace(moves=moves, flagless=full.flagless, figures=full.figures)
            number = history.insert(self._db, entry, packed)
        elif packed:
            self._db.execute("REPLACE INTO replays (number, data) VALUES (?, ?)", (number, packed))
        self._matched.add(number or 0)

    def _row_of(self, win: Entry) -> int | None:
        """Find a best in the history, which may have dated it a moment before midnight."""
        query = f"""SELECT number FROM games INDEXED BY times WHERE milliseconds = ?1 AND {FAIR_WIN}
            AND category = ?2 AND par = ?3 AND ifnull(moves = ?4, 1)
            AND origin IN ('upgraded', 'carried')
            AND (substr(ended, 1, 10) = ?5 OR date(ended, '+1 minute') = ?5) ORDER BY number"""
        category = history.category_id(self._db, win.category)
        rows = self._db.execute(query, (win.milliseconds, category, win.par, win.moves, win.ended))
        return next((number for (number,) in rows.fetchall() if number not in self._matched), None)

    def _unpack(self, packed: bytes | None) -> Any:
        with suppress(StoreError):
            return historyreplays.unpack_replay(self._game, packed, "")
        return None

    def _carry_last(self) -> str:
        """Return an id that stands for the last game, or nothing if there is none."""
        path = old_path(OLD_FOLDERS[self._game], "last.json")
        if not (replay := self._old.read(path, self._format.read)):
            return ""
        game_id = id_from(sorted(replay.board.mines), [tuple(move) for move in replay.moves])
        if replay != self._unpack(self._last_in_history):
            outcome = replay.end().outcome
            ended = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(os.path.getmtime(path)))
            ending = Ending(outcome.name.lower() if outcome else "lost", ended, "")
            entry = self._entry_of(self._game, replay, game_id, ending)._replace(origin="last")
            history.insert(self._db, entry, historyreplays.pack_replay(self._game, replay))
        return game_id

    def _carry_counts(self, tables: list[OldTable]) -> None:
        """Add to the counts, less what an earlier copy of the same folder has added."""
        db, prefix = self._db, f"upgraded {self._game} "
        counted: dict[str, list[int]] = {}
        query = "SELECT value FROM settings WHERE name LIKE ? AND json_valid(value)"
        for (value,) in db.execute(query, [f"{prefix}%"]).fetchall():
            earlier = json.loads(value)
            if self._marks.intersection(earlier["marks"]):
                for key, counts in earlier["counts"].items():
                    counted[key] = max(counts, counted.get(key, counts))
        found = {}
        for category, tally, _ in tables:
            number = history.add_category(db, category)
            found[str(number)] = tally[:2]
            games, wins = counted.get(str(number), (0, 0))
            if tally.games > games:
                self._add_counts(number, tally, tally.games - games, max(0, tally.wins - wins))
        note = json.dumps({"marks": sorted(self._marks), "counts": found})
        db.execute(
            "REPLACE INTO settings (name, value) VALUES (?, ?)", (prefix + id_from(note), note)
        )

    def _add_counts(self, category: int, tally: Tally, games: int, wins: int) -> None:
        names = "games, wins, streak, best_streak"
        query = f"SELECT {names} FROM earlier_counts WHERE category = ?"
        before = Tally(*self._db.execute(query, [category]).fetchone() or ())
        streak = before.streak + wins if wins == games else tally.streak
        best_streak = max(before.best_streak, tally.best_streak, streak)
        self._db.execute(
            f"REPLACE INTO earlier_counts (category, {names}) VALUES (?, ?, ?, ?, ?)",
            (category, before.games + games, before.wins + wins, streak, best_streak),
        )
