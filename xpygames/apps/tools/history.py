"""xpygames history: the games that have ended, as lines, CSV or JSON."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from xpygames.apps.tools.csvout import write_csv
from xpygames.apps.tools.options import MOST_CELLS, add_number, add_option, add_word
from xpygames.messages import show, warn
from xpygames.play.filing import open_store
from xpygames.play.stats.kinds import sweep_figures
from xpygames.play.stats.recordtables import game_line, speed_of
from xpygames.play.stats.statistics import Statistics
from xpygames.play.stored import stored_replay
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE
from xpygames.rules.sweep import LEVELS
from xpygames.sentences import sentence
from xpygames.store import StoreError, history, historyreplays
from xpygames.store.formats.replays import REPLAY_FORMATS
from xpygames.store.history import Entry, Filter

_LARGEST_NUMBER = 10**18
_HEAD = ("number", "ended", "columns", "rows")
_STANDING = ("result", "help", "recovered", "carried")
_TAIL = ("has_replay", "game", "player", "imported")
_FIELDS = {
    "xmines": (
        *(*_HEAD, "mines", "switches", *_STANDING),
        *("milliseconds", "moves", "par", "hints", *_TAIL, "shortest", "stars"),
    ),
    "xsweeper": (
        *(*_HEAD, "mines", "first_click", "switches", *_STANDING),
        *("milliseconds", "three_bv", "solved_three_bv", "three_bv_per_second", "left_clicks"),
        *("right_clicks", "double_clicks", "effective_clicks", "flagless", "ioe", *_TAIL),
        *("estimated_seconds", "flags", "openings", "islands", "zini", "path"),
    ),
    "xsupermine": (*_HEAD, "mines", *_STANDING, "milliseconds", "attempts", *_TAIL),
    "xcubes": (*_HEAD, "layers", *_STANDING, "moves", *_TAIL, "milliseconds", "paused"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_word(parser, "game", (*_FIELDS, "all"), "xsweeper")
    add_word(parser, "level", LEVELS, None)
    add_number(parser, "rows", "only fields of this height", SMALLEST_SIDE, LARGEST_SIDE)
    add_number(parser, "columns", "only fields of this width", SMALLEST_SIDE, LARGEST_SIDE)
    add_number(parser, "mines", "only fields with so many mines", 0, MOST_CELLS - 1)
    add_word(parser, "result", ("won", "lost", "abandoned", "left"), None)
    add_option(parser, "since", "from this day on", metavar="YYYY-MM-DD", type=_day)
    add_option(parser, "until", "up to and including this day", metavar="YYYY-MM-DD", type=_day)
    only = {"action": "store_true", "default": None}
    add_option(parser, "noguess", "only no-guess fields", **only)
    add_option(parser, "noflags", "only games without a flag", **only)
    add_word(parser, "practice", ("yes", "no"), None)
    add_number(parser, "last", "only the newest N of those", 1, _LARGEST_NUMBER)
    add_option(parser, "csv", "print CSV", action="store_true")
    add_option(parser, "json", "print JSON", action="store_true")
    add_number(parser, "replay", "print the replay file of game N instead", 1, _LARGEST_NUMBER)


def _day(text: str) -> str:

    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be a day, as in 2026-01-31, not {text!r}") from None


def run(arguments: argparse.Namespace) -> int:

    wanted = _filter_of(arguments)
    is_filtered = any(each is not None for each in wanted[1:])
    if arguments.csv and arguments.json:
        arguments.refuse("-csv and -json exclude each other")
    if arguments.replay and (arguments.csv or arguments.last or is_filtered):
        arguments.refuse("-replay takes no filter, and prints JSON")
    open_store()
    pages = history.pages(wanted, arguments.last)
    if arguments.replay:
        entry = history.entry(arguments.replay)
        show(REPLAY_FORMATS[entry.category.game].encode(stored_replay(entry)).decode().rstrip())
    elif arguments.json:
        _print_json(_objects(pages))
    elif arguments.csv:
        games = [wanted.game] if wanted.game else _FIELDS
        blank = dict.fromkeys(field for game in games for field in _FIELDS[game])
        write_csv(list(blank), (blank | each for each in _objects(pages)))
    elif not _print_lines(pages, names_game=not wanted.game):
        show("No game matches." if is_filtered else sentence("noGames"))
    return 0


def _filter_of(arguments: argparse.Namespace) -> Filter:

    size = [arguments.columns, arguments.rows, arguments.mines]
    if arguments.level:
        if size != [None] * 3:
            arguments.refuse("-level gives the rows, columns and mines already")
        (rows, columns), mines = LEVELS[arguments.level]
        size = [columns, rows, mines]
    if arguments.since and arguments.until and arguments.since > arguments.until:
        arguments.refuse("-since is later than -until")
    game = None if arguments.game == "all" else arguments.game
    practice = arguments.practice and arguments.practice == "yes"
    result = "abandoned" if arguments.result == "left" else arguments.result  # as a line shows it
    others = (result, arguments.since, arguments.until, arguments.noguess)
    return Filter._make((game, *size, *others, arguments.noflags, practice, None, None))


def _print_lines(pages: Iterator[list[Entry]], names_game: bool) -> bool:
    """Return whether there were any."""

    has_any = False
    for page in filter(None, pages):
        has_any = True
        show("\n".join(f"{e.category.game:10}" * names_game + game_line(e).text for e in page))
    return has_any


def _print_json(objects: Iterator[dict[str, object]]) -> None:

    lines = map(json.dumps, objects)
    held = f"[{next(lines, '')}"  # until it is known whether a comma or a bracket ends it
    for line in lines:
        show(f"{held},")
        held = f" {line}"
    show(f"{held}]")


def _objects(pages: Iterator[list[Entry]]) -> Iterator[dict[str, object]]:

    for page in pages:
        completed = list(map(_with_all_figures, page))
        if changed := [new for new, old in zip(completed, page, strict=True) if new is not old]:
            with suppress(StoreError):  # then they are worked out again the next time
                history.set_figures(changed)
        yield from map(as_object, completed)


def _with_all_figures(entry: Entry) -> Entry:
    """Earlier releases stored fewer figures, and a huge field is filed without its ZiNi."""

    if entry.category.game != "xsweeper" or "zini" in entry.figures or not entry.has_replay:
        return entry
    try:
        figures = sweep_figures(Statistics(historyreplays.replay_of(entry)))
    except StoreError as problem:
        warn(str(problem))
        return entry
    return entry._replace(figures={**figures, **entry.figures})


def as_object(entry: Entry) -> dict[str, object]:

    speed, solved = speed_of(entry), entry.figures.get("solved_three_bv", 0)
    values = {
        **entry.figures,
        **entry._asdict(),
        **entry.category._asdict(),
        "carried": entry.origin == "carried",
        "imported": entry.origin == "imported",
        "paused": "paused" in entry.figures,
        "attempts": entry.moves,
        "shortest": entry.figures.get("shortest", entry.par),  # before stars, that was the par
        "three_bv": entry.par,
        "three_bv_per_second": speed and round(speed, 4),
        "estimated_seconds": round((entry.par or 0) / speed, 3) if speed else None,
        "flagless": None if entry.flagless is None else bool(entry.flagless),
        "ioe": round(solved / entry.moves, 4) if entry.moves else None,
    }
    return {name: values.get(name) for name in _FIELDS[entry.category.game]}
