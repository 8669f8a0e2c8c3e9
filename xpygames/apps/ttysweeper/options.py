"""The command line of ttysweeper, and the game that it asks for."""

from __future__ import annotations

from collections.abc import Collection

from xpygames.apps.options.arguments import number_between, word_among
from xpygames.apps.options.lastchoice import LastChoice
from xpygames.apps.options.sweeper import HISTORY_LIMITS, SWEEPER_OPTIONS, level_for
from xpygames.messages import FatalError
from xpygames.play.sweeping import SweepSession
from xpygames.rules.chance import LARGEST_SEED
from xpygames.rules.grades import GRADE_WORDS, NO_GRADE
from xpygames.rules.grid import LARGEST_SIDE, SMALLEST_SIDE, Grid
from xpygames.rules.sweep import FIRST_CLICKS, LEVELS, Rules
from xpygames.store.files import StoreError
from xpygames.xt.options import COMMON_OPTIONS, Option

OPTIONS = (
    *SWEEPER_OPTIONS,
    Option("-questionmarks", ".questionMarks", "", "a second mark is a question mark"),
    Option("-noquestionmarks", ".questionMarks", "", "a second mark takes the flag off", "off"),
    *(option for option in COMMON_OPTIONS if option.flag in ("-help", "-version")),
)


def parse_number(name: str, text: str, low: int, high: int) -> int:
    try:
        return number_between(text, low, high)
    except ValueError as problem:
        raise FatalError(f"{name} {problem}") from None


def open_session(given: list[tuple[Option, str]]) -> SweepSession:
    values = {option.specifier.lstrip("."): value for option, value in given}
    for option, value in given:
        if option.argument == "FILE" and not value:
            raise FatalError(f"option {option.flag} needs the name of a file")

    def number(name: str, low: int, high: int) -> int | None:
        return parse_number(f"-{name}", values[name], low, high) if name in values else None

    def is_on(name: str) -> bool:
        return values.get(name) != "off"

    level = level_for(
        LEVELS[_parse_word("-level", values.get("level", "expert"), LEVELS)],
        number("rows", SMALLEST_SIDE, LARGEST_SIDE),
        number("columns", SMALLEST_SIDE, LARGEST_SIDE),
        number("mines", 0, LARGEST_SIDE**2 - 1),
    )
    rules = Rules(
        first_click=_parse_word("-firstclick", values.get("firstClick", "safe"), FIRST_CLICKS),
        flags_win=is_on("flagsWin"),
        safe_chord=is_on("safeChord"),
        question_marks=is_on("questionMarks"),
        no_guess="noGuess" in values,
        grade=GRADE_WORDS[_parse_word("-grade", values.get("grade", NO_GRADE), GRADE_WORDS)],
    )
    last_choice = LastChoice("ttysweeper", values)
    level, rules = last_choice.opening(level, rules, _check_size)
    session = SweepSession(level, rules, number("seed", 0, LARGEST_SEED), _check_size)
    if "historyLimit" in values:
        megabytes = parse_number("-historylimit", values["historyLimit"], *HISTORY_LIMITS)
        session.filer.history_megabytes = megabytes
    session.filer.player = values.get("userName", "")
    session.shows_figures = "liveFigures" in values
    session.on_choice = last_choice.remember
    board, replay = values.get("boardFile", ""), values.get("replayFile", "")
    try:
        if "daily" in values and not (board or replay):
            session.play_daily()
        else:
            session.open_from_options(board, "resume" in values, replay)
    except StoreError as problem:
        raise FatalError(str(problem)) from None
    return session


def _parse_word(flag: str, text: str, words: Collection[str]) -> str:
    try:
        return word_among(text, words)
    except ValueError as problem:
        raise FatalError(f"{flag} {problem}") from None


def _check_size(grid: Grid) -> str:
    if min(grid) >= SMALLEST_SIDE and max(grid) <= LARGEST_SIDE:
        return ""
    return (
        f"columns and rows must be from {SMALLEST_SIDE} to {LARGEST_SIDE}, "
        f"not {grid.columns} and {grid.rows}"
    )
