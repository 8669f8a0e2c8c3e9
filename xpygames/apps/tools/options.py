"""Options that several commands take. Each goes with one dash, as in the games, or with two."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable, Collection
from typing import Any

from xpygames.apps.options.arguments import number_between, word_among
from xpygames.apps.options.sweeper import level_for
from xpygames.messages import FatalError
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE
from xpygames.rules.sweep import LEVELS, Level

MOST_CELLS = LARGEST_SIDE**2


def add_option(parser: argparse.ArgumentParser, name: str, summary: str, **details: Any) -> None:
    parser.add_argument(f"-{name}", f"--{name}", help=summary, **details)


def add_force(parser: argparse.ArgumentParser) -> None:
    add_option(parser, "force", "replace the file if it exists", action="store_true")


def refuse_to_replace(path: str, arguments: argparse.Namespace) -> None:
    """End the command if a file is at `path`, unless the option of add_force is given."""
    if os.path.isfile(path) and not arguments.force:
        raise FatalError(f"{path}: the file exists; -force replaces it")


def number_from(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for a whole number from `low` to `high`."""

    def parse(text: str) -> int:
        try:
            return number_between(text, low, high)
        except ValueError as problem:
            raise argparse.ArgumentTypeError(str(problem)) from None

    return parse


def add_number(
    parser: argparse.ArgumentParser, name: str, summary: str, low: int, high: int, **details: Any
) -> None:
    add_option(parser, name, summary, metavar="N", type=number_from(low, high), **details)


def add_word(
    parser: argparse.ArgumentParser, name: str, words: Collection[str], default: str | None
) -> None:
    def parse(text: str) -> str:
        try:
            return word_among(text, words)
        except ValueError as problem:
            raise argparse.ArgumentTypeError(str(problem)) from None

    summary = f"{', '.join(words)} (default {default or 'any'})"
    add_option(parser, name, summary, metavar="NAME", type=parse, default=default)


def add_level(parser: argparse.ArgumentParser) -> None:
    add_word(parser, "level", LEVELS, "expert")
    add_number(parser, "rows", "height of the field", SMALLEST_SIDE, LARGEST_SIDE)
    add_number(parser, "columns", "width of the field", SMALLEST_SIDE, LARGEST_SIDE)
    add_number(parser, "mines", "number of mines", 0, MOST_CELLS - 1)


def level_of(arguments: argparse.Namespace) -> Level:
    """The size and mines that the options of add_level ask for. A bad mix ends the command."""
    base = LEVELS[arguments.level]
    try:
        return level_for(base, arguments.rows, arguments.columns, arguments.mines)
    except FatalError as problem:
        arguments.refuse(str(problem))
        raise
