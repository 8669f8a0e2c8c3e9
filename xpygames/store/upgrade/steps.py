"""The order of an upgrade: store everything anew, and only then move the old files aside.

Storing the same again adds nothing, so after a kill the next start simply begins again.
"""

import os
from contextlib import suppress
from itertools import count
from sqlite3 import Connection

from xpygames.files import data_folder
from xpygames.messages import warn
from xpygames.rules.choice import Choice
from xpygames.store import StoreError, choice_path, database, files, locks
from xpygames.store.choices import add_choice, read_choice
from xpygames.store.upgrade import OLD_FOLDERS, OLD_NAMES, has_old_files
from xpygames.store.upgrade.oldfiles import OldFiles, old_path
from xpygames.store.upgrade.oldunfinished import OldUnfinished
from xpygames.store.upgrade.results import EntryMaker, carry_results

_ASIDE = "before-0.3.0"
_PROBLEM_LIST = "not-carried.txt"
_PATIENCE = 60.0
"""Seconds to wait for the lock, since another program may be carrying a long history."""


def upgrade_if_needed(entry_of: EntryMaker) -> None:
    """Carry the files of 0.1.0 and 0.2.0 over, if there are any. Raises StoreError.

    `entry_of` works out a game's figures from its replay, since the store knows no rules.
    """
    if not has_old_files():
        return
    with locks.locked(_PATIENCE), files.trying_to("read", data_folder()):
        unfinished = {game: OldUnfinished(game) for game in OLD_FOLDERS}
        if not (names := _names_to_move(unfinished)):
            return
        problems = _carry(list(unfinished.values()), entry_of)
        try:
            _move_aside(names, problems)
        except StoreError as problem:  # all is carried, so this must not keep games from filing
            warn(str(problem))


def _carry(unfinished: list[OldUnfinished], entry_of: EntryMaker) -> list[str]:
    """Store all or nothing, and return what had to be left out."""
    made: list[str] = []
    if not os.path.lexists(database.history_path()):
        made += (database.history_path() + ending for ending in ("-wal", "-shm", ""))

    def work(db: Connection) -> list[str]:
        old = OldFiles()
        carry_results(db, old, entry_of)
        for file, replay, saved_at in (game for each in unfinished for game in each.games(old)):
            is_filed = db.execute("SELECT 1 FROM games WHERE id = ?", [file.id]).fetchone()
            if not (is_filed or os.path.exists(file.path)):
                made.extend(path for path in (file.path, old_path("spare")) if _is_new(path))
                try:
                    file.write(replay, saved_at=saved_at)
                finally:
                    file.unlock()
        for command in ("xsweeper", "ttysweeper"):
            choice = old.read(old_path("sweeper", f"{command}-choice.json"), read_choice)
            if choice and choice != Choice() and _is_new(target := choice_path(command)):
                made.append(target)
                add_choice(target, choice)
        return old.problems

    try:
        return database.write(work)
    except StoreError:
        for path in made:
            with suppress(OSError):
                os.unlink(path)
        raise


def _is_new(path: str) -> bool:
    return not os.path.lexists(path)


def _names_to_move(unfinished: dict[str, OldUnfinished]) -> list[str]:
    """List paths within the data folder. A folder goes whole, unless a game in it is in play."""
    in_use = {OLD_FOLDERS[game]: each for game, each in unfinished.items() if each.is_in_use}
    names = [name for name in OLD_NAMES if name not in in_use and not _is_new(old_path(name))]
    for folder, games in in_use.items():
        # Each goes before what it is read with, so that a kill leaves nothing to misread.
        others = sorted(set(os.listdir(old_path(folder))) - {"unfinished"})
        others.sort(key=lambda name: (name != "records.json", name != "last.json"))
        names += (f"{folder}/{name}" for name in others)
        names += (f"{folder}/unfinished/{name}" for name in reversed(games.free_names))
    return names


def _move_aside(names: list[str], problems: list[str]) -> None:
    folders = (old_path(_ASIDE + f"-{number}" * (number > 1)) for number in count(1))
    aside = next(each for each in folders if all(_is_new(f"{each}/{name}") for name in names))
    if problems:
        more = f", and {len(problems) - 1} more in {_PROBLEM_LIST}" * (len(problems) > 1)
        database.tell(
            f"the files of an earlier release were carried over and moved to {aside}, "
            f"but for this: {problems[0]}{more}"
        )
    with files.trying_to("write", aside):
        if problems:
            files.make_folder(aside)
            with open(f"{aside}/{_PROBLEM_LIST}", "a", errors="backslashreplace") as listing:
                print(*problems, sep="\n", file=listing)
        for name in names:
            files.make_folder(os.path.dirname(f"{aside}/{name}"))
            os.rename(old_path(name), f"{aside}/{name}")
