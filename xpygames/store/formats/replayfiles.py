"""Finding the replays in the folders that a user names."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator

from xpygames.sentences import sentence
from xpygames.store import StoreError, files
from xpygames.store.formats import clubs
from xpygames.store.formats.replayformat import SIZE_LIMIT
from xpygames.store.formats.replays import game_named_in

_ENVELOPE_BYTES = 256
"""We write a file's format first. Only a name that ends in .json is worth reading further."""


def is_folder(source: str) -> bool:
    """Tell whether this names a folder. "last" always names the last game."""
    return source != "last" and os.path.isdir(source)


def replay_files(
    sources: Iterable[str], games: Collection[str], complain: Callable[[StoreError], object]
) -> Iterator[str]:
    """Replace each folder by the replays in it and below it, in the order of their names.

    Those are the clubs' replays, and ours of the `games`. Other files in a folder are passed
    over. `complain` hears of a folder that cannot be read or holds no replay.
    """
    for source in sources:
        if not is_folder(source):
            yield source
            continue
        is_empty = True
        for path in _files_below(source, complain):
            if clubs.format_of(path) or _may_be_ours(path, games):
                is_empty = False
                yield path
        if is_empty and os.access(source, os.R_OK):
            complain(StoreError(sentence("noReplayInFolder", path=source)))


def _files_below(top: str, complain: Callable[[StoreError], object]) -> Iterator[str]:
    """List the regular files. Links are followed, but no folder is entered twice."""
    waiting, seen = [top], set()
    while waiting:
        path = waiting.pop()
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            try:
                with files.trying_to("read", path):
                    names = sorted(os.listdir(path), reverse=True)
            except StoreError as problem:
                complain(problem)
                continue
            # macOS keeps the attributes of "a.avf" in "._a.avf".
            waiting += (os.path.join(path, name) for name in names if not name.startswith("._"))


def _may_be_ours(path: str, games: Collection[str]) -> bool:
    is_json = path.lower().endswith(".json")
    try:
        with open(path, "rb") as file:
            start = file.read(SIZE_LIMIT if is_json else _ENVELOPE_BYTES)
    except OSError:
        return is_json  # whoever reads it reports the cause
    return game_named_in(files.clean_text(start)) in games
