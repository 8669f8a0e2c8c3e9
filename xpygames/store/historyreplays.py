"""The replays in the history, each its JSON file in a zlib stream."""

import zlib
from contextlib import suppress
from typing import Any

from xpygames.sentences import sentence
from xpygames.store import StoreError, database
from xpygames.store.formats.replays import REPLAY_FORMATS
from xpygames.store.history import Entry, place_of


def pack_replay(game: str, replay: object) -> bytes | None:
    """Compress a replay for the history. A game that is too long for one gets None."""

    with suppress(StoreError):
        return zlib.compress(REPLAY_FORMATS[game].encode(replay))
    return None


def replay_of(game: Entry) -> Any:

    query = "SELECT data FROM replays WHERE number = ?"
    row = database.read(lambda connection: connection.execute(query, [game.number]).fetchone())
    if row is None:
        raise StoreError(sentence("replayNotKept", number=game.number))
    return unpack_replay(game.category.game, row[0], place_of(game.number))


def unpack_replay(game: str, packed: Any, place: str) -> Any:
    """Read what pack_replay made. Anything else raises a StoreError that names `place`."""
    document = REPLAY_FORMATS[game]
    try:
        text = zlib.decompressobj().decompress(packed, document.limit).decode()
    except (zlib.error, ValueError, TypeError):
        raise StoreError(f"{place}: {sentence('badPacking', key='data')}") from None
    return document.decode(text, place)
