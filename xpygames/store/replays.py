"""The replays that a game keeps: its last game, its best ones and its unfinished ones."""

from __future__ import annotations

import re
from typing import Generic, TypeVar

from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Rules
from xpygames.sentences import sentence
from xpygames.store import StoreError, clubs, files
from xpygames.store.documents import Document
from xpygames.store.replayformat import SIZE_LIMIT, SWEEPER_FORMAT, ReplayFormat, replay_document
from xpygames.store.unfinished import UnfinishedGames

S = TypeVar("S")


def format_named_in(text: str) -> str:
    """What one of our files calls itself: "replay" for minesweeper, "crossing" for xmines."""
    found = re.search(r'"format"\s*:\s*"xpygames ([a-z ]+)"', text)
    return found[1] if found else ""


class Shelf(Generic[S]):
    """The replays in one game's folder."""

    def __init__(self, folder: str, replay_format: ReplayFormat[S]) -> None:
        self._folder = folder
        self._format = replay_format
        self._last = replay_format.document(f"{folder}/last.json")
        self.unfinished = UnfinishedGames(f"{folder}/unfinished", replay_format.document)

    def read_replay(self, path: str) -> Replay[S]:
        """Any file that the user names."""
        if clubs.format_of(path):
            return self._read_club_replay(path)
        return self.parse_replay(files.read_text(path, SIZE_LIMIT), path)

    def parse_replay(self, text: str, path: str) -> Replay[S]:
        """A file that is no replay of this game is told apart from a damaged one."""
        self._refuse_others(text, path)
        return self._last.decode(text, path)

    def _refuse_others(self, text: str, path: str) -> None:
        if format_named_in(text) == "replay":
            raise StoreError(sentence("clubOnlySweepers", path=path))

    def _read_club_replay(self, path: str) -> Replay[S]:
        raise StoreError(sentence("clubOnlySweepers", path=path))

    def last_replay(self) -> Replay[S] | None:
        return self._last.read()

    def keep_last(self, replay: Replay[S]) -> None:
        self._last.update(lambda _: replay)

    def best(self, name: str) -> Document[Replay[S]]:
        return self._format.document(f"{self._folder}/best/{name}")


class SweeperShelf(Shelf[Rules]):
    """That of minesweeper, whose replays may also come from the clubs' programs."""

    def _read_club_replay(self, path: str) -> Replay[Rules]:
        return clubs.read_replay(path)

    def _refuse_others(self, text: str, path: str) -> None:
        if format_named_in(text) == "crossing":
            raise StoreError(sentence("onlyXmines", path=path))
        if not text.lstrip().startswith("{"):
            raise StoreError(sentence("notAReplay", path=path))


SWEEPER_SHELF = SweeperShelf("sweeper", SWEEPER_FORMAT)

# Minesweeper's shelf as plain functions, for programs that play no game and so claim none.

read_replay = SWEEPER_SHELF.read_replay
last_replay = SWEEPER_SHELF.last_replay
keep_last = SWEEPER_SHELF.keep_last
drop_unfinished = files.remove


def newest_unfinished() -> tuple[str, Replay[Rules]] | None:
    found = SWEEPER_SHELF.unfinished.newest()
    return found and (SWEEPER_SHELF.unfinished.path(found[0]), found[1])


def keep_unfinished(replay: Replay[Rules], replacing: str | None = None) -> None:
    SWEEPER_SHELF.unfinished.keep(replay)
    if replacing:
        drop_unfinished(replacing)


def discard(relative_path: str) -> None:
    replay_document(relative_path).discard()
