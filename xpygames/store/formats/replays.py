"""The format in which each game's replays are stored and traded."""

import re
from typing import Any

from xpygames.rules.board import Board
from xpygames.rules.crossing import CROSSING_MOVE_KINDS, CrossingRules, fault_of
from xpygames.rules.supermine import LIMITS, ROUND_MOVE_KINDS, RoundSetup
from xpygames.sentences import sentence
from xpygames.store import StoreError, files
from xpygames.store.formats import clubs
from xpygames.store.formats.cubereplays import PUZZLE_FORMAT
from xpygames.store.formats.documents import Document, field, whole_number
from xpygames.store.formats.replayformat import (
    SIZE_LIMIT,
    SWEEPER_FILE_FORMAT,
    SWEEPER_FORMAT,
    parse_grade,
    parse_series,
    replay_format,
)


def _parse_crossing(data: Any, board: Board) -> CrossingRules:
    if fault := fault_of(board):
        raise ValueError(fault)
    is_rated = "rated" in data and field(data, "rated", bool)
    no_guess = field(data, "no_guess", bool)
    return CrossingRules(no_guess, parse_grade(data), parse_series(data), is_rated)


def _dump_crossing(rules: CrossingRules) -> dict[str, Any]:
    optional = {"grade": rules.grade, "series": rules.series, "rated": rules.is_rated}
    return {"no_guess": rules.no_guess, **{key: value for key, value in optional.items() if value}}


def _parse_round(data: Any, board: Board) -> RoundSetup:
    limits = next((each for each in LIMITS.values() if each.grid == board.grid), None)
    if limits is None:
        raise ValueError(sentence("noSuchLevel"))
    super_mine = None if data["super_mine"] is None else whole_number(data, "super_mine")
    if super_mine is not None and super_mine not in board.mines:
        raise ValueError(sentence("badSuperMine"))
    return RoundSetup(super_mine, whole_number(data, "seconds", 1, limits.seconds[-1]))


REPLAY_FORMATS: dict[str, Document[Any]] = {
    "xmines": replay_format("crossing", CROSSING_MOVE_KINDS, _dump_crossing, _parse_crossing),
    "xsweeper": SWEEPER_FORMAT,
    "xsupermine": replay_format("round", ROUND_MOVE_KINDS, RoundSetup._asdict, _parse_round),
    "xcubes": PUZZLE_FORMAT,
}
"""By the name of the game. ttysweeper plays the game "xsweeper"."""


def game_named_in(text: str) -> str:
    """Find the game whose replay this text calls itself, or return nothing."""
    found = re.search(r'"format"\s*:\s*"xpygames ([a-z ]+)"', text)
    games = {document.kind: game for game, document in REPLAY_FORMATS.items()}
    return games.get(found[1], "") if found else ""


def read_replay_file(path: str, expected: str = "xsweeper") -> tuple[str, Any]:
    """Read a replay of any game, ours or a club's. Return the game's name and the replay.

    JSON that names no game is taken for a damaged replay of the `expected` one.
    """
    if clubs.format_of(path):
        return "xsweeper", clubs.read_replay(path)
    text = files.read_text(path, SIZE_LIMIT)
    if not text.lstrip().startswith("{"):
        raise StoreError(sentence("notAReplay", path=path))
    game = game_named_in(text) or expected
    document = SWEEPER_FILE_FORMAT if game == "xsweeper" else REPLAY_FORMATS[game]
    return game, document.decode(text, path)
