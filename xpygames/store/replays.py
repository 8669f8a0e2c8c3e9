"""The replays that are kept: the last game, and the unfinished ones."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from xpygames.messages import warn
from xpygames.rules.replay import Replay
from xpygames.store import files
from xpygames.store.files import StoreError
from xpygames.store.replayformat import replay_document

MOST_UNFINISHED = 20

_LAST = replay_document("sweeper/last.json")
_UNFINISHED = "sweeper/unfinished"
_UNFINISHED_NAME = r"[0-9]{10}-[0-9a-f]{8}\.json"


def read_replay(path: str) -> Replay:
    return _LAST.read_from(path)


def last_replay() -> Replay | None:
    return _LAST.read()


def keep_last(replay: Replay) -> None:
    _LAST.update(lambda _: replay)


def newest_unfinished() -> tuple[str, Replay] | None:
    for relative_path in _unfinished_newest_first():
        document = replay_document(relative_path)
        try:
            if replay := document.read():
                return document.path, replay
        except StoreError as problem:
            warn(str(problem))
    return None


def keep_unfinished(replay: Replay, replacing: str | None = None) -> None:
    """Always a new file: two programs may have resumed the same game, and each keeps its own."""
    with files.locked():
        earlier = _unfinished_newest_first()
        # A serial number keeps the order even if the clock is set back. The random part keeps a
        # name from coming round again while a program still remembers it.
        serial = int(os.path.basename(earlier[0]).partition("-")[0]) + 1 if earlier else 1
        name = f"{serial:010}-{os.urandom(4).hex()}.json"
        replay_document(f"{_UNFINISHED}/{name}").update(lambda _: replay)
        if replacing:
            drop_unfinished(replacing)
        for relative_path in _unfinished_newest_first()[MOST_UNFINISHED:]:
            discard(relative_path)


def drop_unfinished(path: str) -> None:
    files.remove(path)


def discard(relative_path: str) -> None:
    """Remove a replay that has had its day, unless it is damaged or from a newer version."""
    document = replay_document(relative_path)
    with suppress(StoreError):
        if document.read():
            files.remove(document.path)


def _unfinished_newest_first() -> list[str]:
    folder, names = os.path.join(files.data_folder(), _UNFINISHED), []
    with files.trying_to("read", folder), suppress(FileNotFoundError):
        names = sorted(os.listdir(folder), reverse=True)
    return [f"{_UNFINISHED}/{name}" for name in names if re.fullmatch(_UNFINISHED_NAME, name)]
