"""The replays that minesweeper clubs trade: a module for each format, over one `ClubGame`."""

from __future__ import annotations

import os
from contextlib import suppress
from importlib import import_module

from xpygames.rules.board import Board
from xpygames.rules.clicks import CLUB_RULES, Clicks
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import Rules
from xpygames.sentences import sentence
from xpygames.store.files import StoreError, clean_text, read_bytes, write_atomically
from xpygames.store.formats.clubs.conversion import game_from, replay_from
from xpygames.store.formats.clubs.game import NO_GUESS_MODES, ClubGame

FORMATS = {
    "avf": "Minesweeper Arbiter",
    "rmv": "Viennasweeper",
    "mvf": "Minesweeper Clone",
    "evf": "unknown",
    "rawvf": "unknown",
}
"""Each extension, and the program of a file that names none.

An extension is also a module here with a function `parse`, which is imported on first use.
"""
WRITTEN_FORMATS = ("evf", "rawvf")
"""Their modules have a function `dump` too."""
SIZE_LIMITS = dict.fromkeys(FORMATS, 8 * 2**20) | {"rawvf": 32 * 2**20}


def format_of(path: str) -> str:
    """Tell which of FORMATS a file has, if any. Its name counts first, as most lack a signature."""
    if (extension := _extension(path)) in FORMATS:
        return extension
    start = b""
    if os.path.isfile(path):  # a pipe can be read only once
        with suppress(OSError), open(path, "rb") as file:
            start = file.read(64)
    if start.startswith(b"*rmv\0"):
        return "rmv"
    return "rawvf" if clean_text(start).lstrip().lower().startswith("rawvf_version") else ""


def _extension(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def read_game(path: str) -> ClubGame:
    name = format_of(path)
    data = read_bytes(path, SIZE_LIMITS[name])
    try:
        if not data:
            raise ValueError(sentence("clubEmpty"))
        game: ClubGame = import_module(f"{__name__}.{name}").parse(data)
    except ValueError as problem:
        raise _unreadable(path, str(problem)) from None
    return game._replace(program=game.program or FORMATS[name])


def read_board_and_start(path: str) -> tuple[Board, int | None]:
    """Read a game's board and, if it needs no guess, the cell that its player opened first."""
    game = read_game(path)
    if game.mode not in NO_GUESS_MODES:
        return game.board, None
    clicks = Clicks(game.board, CLUB_RULES._replace(question_marks=game.question_marks), game.track)
    starts = (each.cell for each in clicks.all if each.event == clicks.start and each.is_effective)
    return game.board, next(starts, None)


def read_replay(path: str) -> Replay[Rules]:
    return _replay_in(path, read_game(path))


def _replay_in(path: str, game: ClubGame) -> Replay[Rules]:
    try:
        return replay_from(game)
    except ValueError as problem:
        raise _unreadable(path, str(problem)) from None


def check_written_format(path: str) -> None:
    if _extension(path) not in WRITTEN_FORMATS:
        raise StoreError(sentence("clubBadName", path=path))


def write_replay(path: str, replay: Replay[Rules], source: ClubGame | None = None) -> None:
    """Write a replay in the format that the name tells, with the mode and origin of `source`."""
    check_written_format(path)
    try:
        data = import_module(f"{__name__}.{_extension(path)}").dump(*game_from(replay, source))
    except ValueError as problem:
        raise StoreError(sentence("cannotWrite", path=path, cause=problem)) from None
    if len(data) > (limit := SIZE_LIMITS[_extension(path)]):
        raise StoreError(sentence("tooManyBytes", path=path, most=f"{limit:,}"))
    write_atomically(path, data)


def convert(source: str, target: str, player: str | None = None) -> None:
    """Write a club's file in another format, perhaps under another player's name."""
    game = read_game(source)
    if player is not None:
        game = game._replace(player=player)
    write_replay(target, _replay_in(source, game), game)


def _unreadable(path: str, fault: str) -> StoreError:
    name = format_of(path).upper()
    return StoreError(sentence("clubUnreadable", path=path, format=name, fault=fault))
