"""Carrying over unfinished games: GAME/unfinished/SERIAL-KEY.json, each with its .claim-KEY."""

import fcntl
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from xpygames.store import files, locks
from xpygames.store.formats.replays import REPLAY_FORMATS
from xpygames.store.unfinished import GameFile
from xpygames.store.upgrade import OLD_FOLDERS
from xpygames.store.upgrade.oldfiles import OldFiles, id_from, old_path

_GAME_NAME = re.compile(r"[0-9]{10}-([0-9a-f]{8})\.json")
_CLAIM_PREFIX = ".claim-"
_LONGEST_NOTE = 40


class OldUnfinished:
    """One game's folder. The store's lock keeps old programs from claiming more of it."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._folder = old_path(OLD_FOLDERS[game], "unfinished")
        names = []
        with suppress(OSError):  # the folder is moved aside whole
            names = sorted(os.listdir(self._folder))
        claims = (name for name in names if name.startswith(_CLAIM_PREFIX))
        keys = [name[-8:] for name in claims if _is_locked(os.path.join(self._folder, name))]
        self.is_in_use = bool(keys)
        self.free_names = [name for name in names if not any(key in name for key in keys)]
        """All but the files of games that an old program is playing, which must stay for it."""

    def games(self, old: OldFiles) -> Iterator[tuple[GameFile, Any, int]]:
        """Yield each game's new file, its replay and its time in microseconds, the oldest first."""
        saved_at, latest = 0, time.time_ns() // 1000 - len(self.free_names)
        for name in filter(None, map(_GAME_NAME.fullmatch, self.free_names)):
            path = os.path.join(self._folder, name[0])
            if replay := old.read(path, REPLAY_FORMATS[self._game].read):
                # The serial gives the order, whatever the clock said.
                saved_at = max(saved_at + 1, min(os.stat(path).st_mtime_ns // 1000, latest))
                file = GameFile(self._game, id_from(self._game, name[1]))
                yield file, self._with_claim(replay, name[1]), saved_at

    def _with_claim(self, replay: Any, key: str) -> Any:
        """Make a game recovered if its claim was left, and practice if that has a word."""
        path = os.path.join(self._folder, _CLAIM_PREFIX + key)
        if not os.path.exists(path):
            return replay
        word = ""
        with suppress(OSError), open(path, encoding="latin-1") as claim:
            word = claim.readline(_LONGEST_NOTE).strip()
        if self._game == "xcubes":
            return replay._replace(is_recovered=True, help=replay.help or word)
        if word and not replay.is_helped:
            replay = replay._replace(is_helped=True, help=word)
        return replay._replace(is_recovered=True)


def _is_locked(claim: str) -> bool:
    if locks.lacks_locks():
        with files.trying_to("read", claim):
            if stand_in := locks.try_lock(claim):
                stand_in.remove()
        return stand_in is None
    try:
        with open(claim, "rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as problem:
        return isinstance(problem, BlockingIOError)
    return False
