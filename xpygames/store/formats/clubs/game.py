"""What every format of the clubs holds, and the checks that all their readers share."""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from xpygames.rules.board import Board
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE, Grid
from xpygames.rules.mouse import CELL_SIZE, MouseEvent, Track
from xpygames.rules.replay import plain_name
from xpygames.sentences import sentence
from xpygames.store.files import clean_text, encoding_of

MOST_EVENTS = 1_000_000
LONGEST_GAME = 2**32 - 1
"""Milliseconds: 49 days, which is all that EVF can state."""
SMALLEST_CELL, LARGEST_CELL = 5, 255
FARTHEST_PLACE = 32_767
_CLOCK_JITTER = 100
"""Milliseconds. The clock of Minesweeper X now and then steps back a little."""

# The kinds of game, by their numbers in EVF and RMV.
STANDARD, KNOWN_LAYOUT, CHEAT, DENSITY, OPENING_FIRST, NO_GUESS = range(6)
GUESS_SPARING = range(OPENING_FIRST, 11)
"""These deal or move the mines so that the player has to guess less."""
NO_GUESS_MODES = (NO_GUESS, 6, 9)
NO_RULES = 65_535
_RECURSIVE_MODES = range(11, 17)

CLASSIC_LEVELS = ((Grid(8, 8), 10), (Grid(16, 16), 40), (Grid(16, 30), 99))


class ClubGame(NamedTuple):
    """A layout and what the mouse did on it, on the file's own clock."""

    board: Board
    track: Track
    question_marks: bool = False
    player: str = ""
    mode: int = STANDARD
    is_fair: bool = True
    """Whether nothing says that the player had help or a pause."""
    is_said_to_be_won: bool = False
    is_official: bool = False
    """A fair win in the standard mode, whose every click was recorded."""
    started: datetime | None = None
    """In local time, if the file tells."""
    program: str = ""
    """The program that recorded the game, or nothing for a game of ours."""
    name_encoding: str = "utf-8"
    """The encoding in which that program wrote the player's name."""
    mode_name: str = ""
    """The mode as a RAWVF spelled it."""


class Result(NamedTuple):
    """What a writer states about a game, beside what it holds."""

    milliseconds: int
    three_bv: int
    is_flagless: bool


def checked_grid(rows: int, columns: int) -> Grid:
    if not SMALLEST_SIDE <= min(rows, columns) <= max(rows, columns) <= LARGEST_SIDE:
        raise ValueError(
            sentence("mbfSides", least=SMALLEST_SIDE, most=LARGEST_SIDE, columns=columns, rows=rows)
        )
    return Grid(rows, columns)


def checked_board(grid: Grid, places: Iterable[tuple[int, int]], count: int) -> Board:
    """Make a board of `count` mines at `places`, which are rows and columns from 0."""
    mines: set[int] = set()
    for row, column in places:
        cell = grid.cell_at(row, column)
        if cell is None:
            raise ValueError(sentence("mineOutside"))
        if cell in mines:
            raise ValueError(sentence("clubMineTwice", row=row + 1, column=column + 1))
        mines.add(cell)
    if len(mines) != count:
        raise ValueError(sentence("wrongMineCount", found=len(mines), wanted=count))
    if count == grid.size:
        raise ValueError(sentence("clubNoSafeCell"))
    return Board(grid, frozenset(mines))


def checked_mode(mode: int) -> int:
    if mode in _RECURSIVE_MODES:
        raise ValueError(sentence("clubRecursive"))
    return mode


def check_event_count(count: int) -> None:
    if count > MOST_EVENTS:
        raise ValueError(sentence("clubTooManyEvents", most=f"{MOST_EVENTS:,}"))


def check_cell_size(size: int) -> None:
    if not SMALLEST_CELL <= size <= LARGEST_CELL:
        raise ValueError(
            sentence("clubCellSize", least=SMALLEST_CELL, most=LARGEST_CELL, found=size)
        )


def checked_track(
    events: Iterable[MouseEvent], cell_size: int = CELL_SIZE, left_chords: bool = False
) -> Track:
    """Make a track, taking no more `events` than the limit allows. Times below 0 become 0."""
    check_cell_size(cell_size)
    kept: list[MouseEvent] = []
    latest = 0
    for number, event in enumerate(islice(events, MOST_EVENTS + 1), 1):
        time, _, x, y = event
        if time >= latest:
            latest = time
        elif latest - max(time, 0) > _CLOCK_JITTER:
            raise ValueError(sentence("clubTimeGoesBack", number=number))
        else:
            event = event._replace(milliseconds=latest)
        if time > LONGEST_GAME:
            raise ValueError(sentence("clubTooLate", number=number))
        if abs(x) > FARTHEST_PLACE or abs(y) > FARTHEST_PLACE:
            raise ValueError(sentence("clubTooFar", number=number, most=f"{FARTHEST_PLACE:,}"))
        kept.append(event)
    check_event_count(len(kept))
    if not kept:
        raise ValueError(sentence("clubNoEvents"))
    return Track(tuple(kept), cell_size, left_chords)


def with_player(game: ClubGame, name: bytes) -> ClubGame:
    """Name a game's player. Most formats use the player's code page, and do not say which."""
    return game._replace(player=plain_name(clean_text(name)), name_encoding=encoding_of(name))
