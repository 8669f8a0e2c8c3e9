"""The games that can be resumed, and the claims that keep each in one program at a time.

A claim is a small file beside the game's, locked for as long as its program runs. One that is
there but not locked tells that the program was killed. It may hold a note: a word that says why
the game is practice, which is quicker to write than the game, and which other programs may write.
"""

from __future__ import annotations

import fcntl
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Generic, TypeVar

from xpygames.messages import warn
from xpygames.store import files, locks
from xpygames.store.documents import Document
from xpygames.store.files import StoreError

T = TypeVar("T")

MOST_UNFINISHED = 20

_GAME_NAME = r"[0-9]{10}-[0-9a-f]{8}\.json"
_CLAIM_PREFIX = ".claim-"
_LONGEST_NOTE = 40


class UnfinishedGames(Generic[T]):
    """One folder of files named SERIAL-KEY.json. A game keeps its key, and its claim has it too."""

    def __init__(self, folder: str, document: Callable[[str], Document[T]]) -> None:
        """`folder`, and the path that `document` takes, are within the data folder."""
        self._folder = folder
        self._document = document

    def path(self, name: str = "") -> str:
        return os.path.join(files.data_folder(), self._folder, name)

    def document(self, name: str) -> Document[T]:
        return self._document(f"{self._folder}/{name}")

    def _names(self) -> list[str]:
        """Of the games, the newest first."""
        return [name for name in self._listing() if re.fullmatch(_GAME_NAME, name)]

    def _listing(self) -> list[str]:
        with files.trying_to("read", self.path()), suppress(FileNotFoundError):
            return sorted(os.listdir(self.path()), reverse=True)
        return []

    def newest_name(self, key: str) -> str:
        """The name that puts this game first. A serial does that even if the clock is set back."""
        for newest in self._names()[:1]:
            return newest if _key_of(newest) == key else f"{int(newest[:10]) + 1:010}-{key}.json"
        return f"{1:010}-{key}.json"

    def _claim_path(self, name: str) -> str:
        return self.path(_CLAIM_PREFIX + _key_of(name))

    def _games(self, names: list[str]) -> Iterator[tuple[str, T]]:
        for name in names:
            try:
                if (game := self.document(name).read()) is not None:
                    yield name, game
            except StoreError as problem:
                warn(str(problem))

    def newest(self) -> tuple[str, T] | None:
        """The name and content of the newest game that no running program has."""
        free = [name for name in self._names() if not _is_locked(self._claim_path(name))]
        return next(self._games(free), None)

    def claim(self, name: str) -> Claim[T] | None:
        """None if another program was quicker."""
        with files.locked():
            if _is_locked(self._claim_path(name)) or not os.path.exists(self.path(name)):
                return None
            return Claim(self, name, self._claim_path(name))

    def claim_new(self) -> Claim[T]:
        with files.locked():
            name = self.newest_name(os.urandom(4).hex())
            with files.trying_to("write", self.path()):
                files.make_folder(self.path())
            return Claim(self, name, self._claim_path(name))

    def keep(self, game: T) -> None:
        """Add a game that no program has."""
        with files.locked():
            self.document(self.newest_name(os.urandom(4).hex())).write(game)
            self.prune()

    def write_notes(self, is_meant: Callable[[T], bool], note: str) -> None:
        """Leave a note on some games, whether or not a program has them."""
        if not self._names():
            return
        with files.locked():
            for name, game in self._games(self._names()):
                if is_meant(game):
                    path = self._claim_path(name)
                    with files.trying_to("write", path), open(path, "a") as claim:
                        print(note, file=claim)

    def prune(self) -> None:
        """Remove the oldest games, and claims without a game. Call it with the lock in hand."""
        for name in self._names()[MOST_UNFINISHED:]:
            if not _is_locked(self._claim_path(name)):
                self.document(name).discard()
        claims = {self.path(name) for name in self._listing() if name.startswith(_CLAIM_PREFIX)}
        for path in claims - set(map(self._claim_path, self._names())):
            if not _is_locked(path):
                locks.remove_stand_in(path)
                files.remove(path)


class Claim(Generic[T]):
    """A program's hold on one unfinished game."""

    def __init__(self, games: UnfinishedGames[T], name: str, path: str) -> None:
        self._games, self._name, self._path = games, name, path
        self.was_interrupted = os.path.exists(path)
        with files.trying_to("write", path):
            self._descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o666)
            self._lock = locks.open_lock(path, os.O_RDWR | os.O_CREAT)
            fcntl.flock(self._lock, fcntl.LOCK_EX)

    def save(self, game: T) -> None:
        """Replace the game's file, and make it the newest."""
        games = self._games
        with files.locked():
            games.document(self._name).write(game)
            name = games.newest_name(_key_of(self._name))
            with files.trying_to("write", games.path(name)):
                os.rename(games.path(self._name), games.path(name))
            self._name = name
            games.prune()

    def write_note(self, note: str) -> None:
        with suppress(OSError):  # the next save says the same, or reports the trouble
            os.write(self._descriptor, f"{note}\n".encode())

    def read_note(self) -> str:
        with suppress(OSError):
            return os.pread(self._descriptor, _LONGEST_NOTE, 0).decode("latin-1").split("\n")[0]
        return ""

    def release(self, is_saved: bool) -> None:
        """Let go of the game. Unless its last move `is_saved`, it counts as interrupted."""
        try:
            locks.remove_stand_in(self._path)
            if is_saved:
                files.remove(self._path)
        finally:
            os.close(self._descriptor)
            os.close(self._lock)

    def drop(self) -> None:
        """Remove the game."""
        is_gone = False
        try:
            files.remove(self._games.path(self._name))
            is_gone = True
        finally:
            self.release(is_gone)


def _key_of(name: str) -> str:
    return name.partition("-")[2].removesuffix(".json")


def _is_locked(path: str) -> bool:
    try:
        with open(locks.open_lock(path, os.O_RDONLY), "rb") as claim:
            fcntl.flock(claim, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as problem:
        return isinstance(problem, BlockingIOError)
    return False
