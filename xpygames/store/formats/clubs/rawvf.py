"""RAWVF, the clubs' replay as text."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator

from xpygames import __version__
from xpygames.messages import excerpt
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.mouse import CELL_SIZE, MouseEvent, Track
from xpygames.rules.replay import plain_name
from xpygames.rules.text.gridblanks import fault_at
from xpygames.sentences import sentence
from xpygames.store.files import clean_text, encoding_of
from xpygames.store.formats.clubs.dates import date_in
from xpygames.store.formats.clubs.game import (
    CHEAT,
    CLASSIC_LEVELS,
    DENSITY,
    GUESS_SPARING,
    KNOWN_LAYOUT,
    NO_GUESS,
    NO_RULES,
    OPENING_FIRST,
    STANDARD,
    ClubGame,
    Result,
    checked_board,
    checked_grid,
    checked_track,
)

_LONGEST_HEADER = 1000
"""Lines."""
_MODES = {
    "Classic": STANDARD,
    "UPK": KNOWN_LAYOUT,
    "Cheat": CHEAT,
    "Density": DENSITY,
    "Lucky": OPENING_FIRST,
    "Classic NG": NO_GUESS,
}
_LEVELS = dict(zip(CLASSIC_LEVELS, ("Beginner", "Intermediate", "Expert"), strict=True))
_TIME = r"(-?)(\d{1,10})(?:[.,](\d{1,9}))?\s+"
_MOUSE_EVENT = (
    rf"{_TIME}(mv|[lrm][cr]|sc|mt)(?:\s+-?\d+\s+-?\d+)?"
    r"\s*\(\s*(-?\d{1,9})[\s,]+(-?\d{1,9})\s*\)(?:\s*\([a-z]*\))?"
)
_BARE_SWITCH = rf"{_TIME}mt"
_OTHER_EVENT = (
    rf"(?:{_TIME})?(?:start|won|boom|blast|lost|nonstandard|number[0-8]|closed|pressed|pressedqm"
    r"|questionmark|flag|s[xy])\b"
)

_Lines = Iterator[tuple[int, str]]
"""The lines that are not blank, with their numbers."""


def parse(data: bytes) -> ClubGame:
    numbered = enumerate(map(str.strip, io.StringIO(clean_text(data))), 1)
    lines = (each for each in numbered if each[1])
    header = _header(lines)
    if header.get("level", "").lower() == "marathon":
        raise ValueError(sentence("clubMarathon"))
    board = _board(lines, header)
    size = _number(header, "SquareSize") if "squaresize" in header else CELL_SIZE
    track = checked_track(_events(lines), size, _is_on(header, "SuperClick"))
    marks = _is_on(header, "Marks") or _is_on(header, "QuestionMarks")
    modes = {name.lower(): mode for name, mode in _MODES.items()}
    mode = modes.get(header.get("mode", "").lower() or "classic", NO_RULES)
    is_won = header.get("status", "").lower() == "won"
    player, started = plain_name(header.get("player", "")), date_in(header.get("timestamp", ""))
    game = ClubGame(board, track, marks, player, mode, is_said_to_be_won=is_won, started=started)
    return game._replace(
        program=plain_name(f"{header.get('program', '')} {header.get('version', '')}"),
        name_encoding=encoding_of(data),
        mode_name=plain_name(header.get("mode", "")),
    )


def _header(lines: _Lines) -> dict[str, str]:
    """Read the header, with its keys in lower case. A line without a colon is passed over."""
    header: dict[str, str] = {}
    for _, (number, line) in zip(range(_LONGEST_HEADER), lines, strict=False):
        name, _colon, value = map(str.strip, line.partition(":"))
        key = name.lower()
        if key == "board":
            return header
        is_size = key in ("width", "height", "mines", "squaresize")
        if header.setdefault(key, value) != value and is_size:
            raise fault_at(number, sentence("clubKeyTwice", key=name))
    raise ValueError(sentence("clubNoKey", key="Board"))


def _number(header: dict[str, str], key: str) -> int:
    if (text := header.get(key.lower())) is None:
        raise ValueError(sentence("clubNoKey", key=key))
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ValueError(sentence("clubBadNumber", key=key, found=repr(excerpt(text))))
    return int(text)


def _is_on(header: dict[str, str], key: str) -> bool:
    text = header.get(key.lower(), "")
    if text.lower() not in ("on", "off", ""):
        raise ValueError(sentence("clubBadSwitch", key=key, found=repr(excerpt(text))))
    return text.lower() == "on"


def _board(lines: _Lines, header: dict[str, str]) -> Board:
    grid = checked_grid(_number(header, "Height"), _number(header, "Width"))
    count = _number(header, "Mines")
    places: list[tuple[int, int]] = []
    for row in range(grid.rows):
        number, line = next(lines, (0, ""))
        if not line:
            raise ValueError(sentence("clubFewRows", count=row, wanted=grid.rows))
        if len(line) != grid.columns or line.strip("*0"):
            raise fault_at(number, sentence("clubBadRow", count=grid.columns))
        places += ((row, column) for column, sign in enumerate(line) if sign == "*")
    return checked_board(grid, places, count)


def _events(lines: _Lines) -> Iterator[MouseEvent]:
    mouse_event, bare_switch, other_event = (
        re.compile(each, re.ASCII) for each in (_MOUSE_EVENT, _BARE_SWITCH, _OTHER_EVENT)
    )
    x = y = 0
    for number, line in lines:
        text = line.lower()
        if found := mouse_event.fullmatch(text):
            if found[4] != "mt":  # whose place means nothing
                x, y = int(found[5]), int(found[6])
            yield MouseEvent(_milliseconds(found), found[4], x, y)
        elif found := bare_switch.fullmatch(text):
            yield MouseEvent(_milliseconds(found), "mt", x, y)
        elif text != "events:" and not other_event.match(text):
            raise fault_at(number, sentence("clubBadEvent", found=repr(excerpt(line))))


def _milliseconds(found: re.Match[str]) -> int:
    return int(found[1] + found[2] + (found[3] or "").ljust(3, "0")[:3])


def dump(game: ClubGame, result: Result) -> bytes:
    grid, mines = game.board.grid, game.board.mines
    header = {
        "RawVF_Version": "Rev6",
        "Program": "xpygames",
        "Version": __version__,
        "Player": game.player,
        **({"Timestamp": f"{game.started:%d.%m.%Y.%H:%M:%S:%f}"[:-3]} if game.started else {}),
        "Level": _LEVELS.get((grid, len(mines)), "Custom"),
        "Width": grid.columns,
        "Height": grid.rows,
        "Mines": len(mines),
        "Marks": "Off",
        "Time": _seconds(result.milliseconds),
        "BBBV": result.three_bv,
        "Mode": game.mode_name or _mode_name(game),
    }
    signs = "".join("*" if cell in mines else "0" for cell in range(grid.size))
    lines = (
        *(f"{key}: {value}" for key, value in header.items()),
        "Board:",
        *(signs[at : at + grid.columns] for at in range(0, grid.size, grid.columns)),
        "Events:",
        *_event_lines(game.track, grid),
    )
    return "".join(f"{line}\n" for line in lines).encode()


def _mode_name(game: ClubGame) -> str:
    """Name the mode. "Cheat" is the only way to say that a game does not count, for any reason."""
    mode = OPENING_FIRST if game.mode in GUESS_SPARING else game.mode
    names = {mode: name for name, mode in _MODES.items()}
    return names.get(mode, "Cheat") if game.is_fair or mode == KNOWN_LAYOUT else "Cheat"


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds // 1000}.{milliseconds % 1000:03}"


def _event_lines(track: Track, grid: Grid) -> Iterator[str]:
    """Write the events for cells of the usual size, since common readers ignore SquareSize."""
    for time, kind, *place in track.events:
        x, y = (each * CELL_SIZE // track.cell_size for each in place)
        x, y = max(-1, min(x, grid.columns * CELL_SIZE)), max(-1, min(y, grid.rows * CELL_SIZE))
        for name in ("rc", "rr") if kind == "pf" else (kind,):
            yield f"{_seconds(time)} {name} {x // CELL_SIZE + 1} {y // CELL_SIZE + 1} ({x} {y})"
