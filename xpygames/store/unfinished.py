"""The folder unfinished/, where each game has a file from its first move until it is filed.

Beside GAME-ID.json may stand GAME-ID.lock, locked by the program that plays the game, and
GAME-ID.help, with a word for why it is practice. That word is quicker to write than the game, and
any program may write it.
"""

import errno
import os
import re
import time
from contextlib import suppress
from typing import Any, NamedTuple

from xpygames.files import data_folder
from xpygames.sentences import sentence
from xpygames.store import ENDED, RESULTS, StoreError, files, warning_only
from xpygames.store.formats.documents import Document, field, setting_aside_damage, whole_number
from xpygames.store.formats.replayformat import SIZE_LIMIT
from xpygames.store.formats.replays import REPLAY_FORMATS
from xpygames.store.locks import Lock, try_lock

_NAME = re.compile(rf"({'|'.join(REPLAY_FORMATS)})-([0-9a-f]{{8,32}})\.(json|lock|help)")
_LONGEST_NOTE = 40
_LOCK_SECONDS = 1.0
_SPARE_BYTES = 2**18


class Ending(NamedTuple):
    """How a game ended."""

    result: str
    ended: str
    """The local time, as YYYY-MM-DD HH:MM:SS."""
    player: str


class Saved(NamedTuple):
    """What a game's file holds."""

    saved_at: int
    """Microseconds since 1970."""
    ending: Ending | None
    replay: dict[str, Any]
    """Still JSON, since most readers need only the rest."""


def _parse(data: Any) -> Saved:
    ending = None
    if data["ending"] is not None:
        ending = Ending(*(field(data["ending"], name, str) for name in Ending._fields))
        if ending.result not in RESULTS or not re.fullmatch(ENDED, ending.ended):
            raise ValueError(sentence("impossibleValue", key="ending", found=tuple(ending)))
    return Saved(whole_number(data, "saved_at", 0, 10**17), ending, field(data, "replay", dict))


def _dump(saved: Saved) -> dict[str, Any]:
    return saved._asdict() | {"ending": saved.ending and saved.ending._asdict()}


_FORMAT = Document("saved game", 1, _parse, _dump, SIZE_LIMIT + 2**16)


def _folder() -> str:
    return os.path.join(data_folder(), "unfinished")


class GameFile:
    """The file of one game. Only the program that has locked it writes or removes it."""

    def __init__(self, game: str, game_id: str = "") -> None:
        """Name the file of the game with this id, or else of a new game."""
        self.game, self.id = game, game_id or os.urandom(8).hex()
        self._stem = os.path.join(_folder(), f"{game}-{self.id}")
        self.path = f"{self._stem}.json"
        self._lock: Lock | None = None

    def lock(self) -> bool:
        """Take the game, or return False if a running program has it."""
        with files.trying_to("write", os.path.dirname(self.path)):
            files.make_folder(os.path.dirname(self.path))
            self._lock = self._lock or try_lock(f"{self._stem}.lock")
        return self._lock is not None

    def unlock(self) -> None:
        lock, self._lock = self._lock, None
        if lock:
            lock.remove()

    def read(self) -> Saved | None:
        """Return None if the file is gone, or was damaged and is now set aside."""
        try:
            with setting_aside_damage(self.path):
                return _FORMAT.read(self.path)
        except StoreError as problem:
            if not isinstance(problem.__cause__, FileNotFoundError):
                raise
        return None

    def replay_in(self, saved: Saved) -> Any:
        """Return None, with a warning, if it is too new, or was damaged and is now set aside."""
        with warning_only(), setting_aside_damage(self.path):
            return REPLAY_FORMATS[self.game].unwrap(saved.replay, self.path)
        return None

    def write(self, replay: object, ending: Ending | None = None, saved_at: int = 0) -> None:
        """Replace the file. If the disk is full, give up the room that was kept for this."""
        envelope = REPLAY_FORMATS[self.game].wrap(replay)
        data = _FORMAT.encode(Saved(saved_at or time.time_ns() // 1000, ending, envelope))
        spare = os.path.join(data_folder(), "spare")
        deadline = time.monotonic() + _LOCK_SECONDS
        while not self.lock():  # saved_games() may take a new lock for a leftover, for a moment
            if time.monotonic() > deadline:
                cause = sentence("lockedError")
                raise StoreError(sentence("cannotWrite", path=self.path, cause=cause))
            time.sleep(0.005)
        try:
            files.write_atomically(self.path, data)
        except StoreError as problem:
            if getattr(problem.__cause__, "errno", 0) not in (errno.ENOSPC, errno.EDQUOT):
                raise
            files.remove(spare)
            files.write_atomically(self.path, data)
        else:
            if not (ending or os.path.exists(spare)):
                with suppress(StoreError):  # random, so that no file system compresses it
                    files.write_atomically(spare, os.urandom(_SPARE_BYTES))

    def add_note(self, word: str) -> None:
        with files.trying_to("write", self.path), open(f"{self._stem}.help", "a") as note:
            print(word, file=note)

    def read_note(self) -> str:
        with suppress(OSError), open(f"{self._stem}.help", encoding="latin-1") as note:
            return note.readline(_LONGEST_NOTE).strip()
        return ""

    def remove(self) -> None:
        files.remove(self.path)
        files.remove(f"{self._stem}.help")
        self.unlock()


def saved_games(game: str = "") -> list[tuple[GameFile, Saved]]:
    """List the files of one game or of all, the newest first. A bad one costs a warning."""
    names: list[str] = []
    with files.trying_to("read", _folder()), suppress(FileNotFoundError):
        names = os.listdir(_folder())
    files.remove_leftovers(_folder())
    found = []
    for kind, game_id in {name.group(1, 2) for name in map(_NAME.fullmatch, names) if name}:
        if game not in ("", kind):
            continue
        file = GameFile(kind, game_id)
        with warning_only():
            if saved := file.read():
                found.append((file, saved))
            elif file.lock():  # a kill may have left its lock or its note
                (file.unlock if os.path.exists(file.path) else file.remove)()
    return sorted(found, key=lambda each: each[1].saved_at, reverse=True)
