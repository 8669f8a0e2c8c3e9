"""Any game's records, history and unfinished games as lines, for a window or a terminal."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from xpygames.messages import excerpt, printable
from xpygames.play import background
from xpygames.play.cubes.words import average_text, seconds_text
from xpygames.play.series import LADDER
from xpygames.play.stats.kinds import KINDS
from xpygames.play.stored import HISTORY_PREFIX, resumable
from xpygames.rules.cubes import Box, PuzzleReplay
from xpygames.rules.sweep import LEVELS
from xpygames.sentences import english, sentence
from xpygames.store import StoreError, averages, database, history, records
from xpygames.store.formats.replays import REPLAY_FORMATS
from xpygames.store.history import Category, Entry, Filter
from xpygames.store.records import Table

_LONGEST_HEADING = 70
_ROUNDS_LISTED = 5
_FIGURES = {
    "xcubes": ("seconds", "moves", "pace"),
    "xmines": ("seconds", "moves", "par", "stars"),
    "xsupermine": ("seconds", "attempts"),
    "xsweeper": ("seconds", "threeBV", "speed"),
}
"""The figures that each game lists. Each has a sentence for its column, and one for its head."""
TABLE_GAP = "\t"
"""With this between the columns, they stand under heads and need no words or padding."""


class Line(NamedTuple):
    """One line of a list."""

    text: str
    replay: str = ""
    """What Session.watch takes to show the line's game, if it has a replay."""
    category: Category | None = None
    unfinished: str = ""
    """What Session.resume takes to go on with the line's game, if it is unfinished."""
    series: str = ""
    """What Session.play_series takes to play the line's day or stage."""

    @property
    def has_game(self) -> bool:
        return bool(self.replay or self.unfinished or self.series)

    def __str__(self) -> str:
        return self.text


# The tables of records


def table_lines(game: str, gap: str = "  ", first: Category | None = None) -> list[Line]:
    """List the tables: `first`, then its level under other rules, then the smallest fields."""
    background.wait()
    found = records.tables(game, KINDS[game].rankings)
    tables = {each.category: each for each in found if LADDER not in each.category.switches}

    def rank(each: Category) -> tuple[object, ...]:
        is_present_level = first is not None and each.level == first.level
        size, is_unrated = each.level.grid.size * each.layers, "rated" not in each.switches
        return each != first, not is_present_level, is_unrated, size, each.level

    no_games = Line(f"  {sentence('noGames')}")
    lines: list[Line] = []
    for each in sorted(sorted({*tables, first} if first and tables else tables), key=rank):
        body = _table_lines(tables[each], gap) if each in tables else [no_games]
        table = [*[Line("")] * bool(lines), *map(Line, heading_of(each)), *body]
        lines += (line._replace(category=each) for line in table)
    return lines or [Line(sentence("noGames"))]


def heading_of(category: Category) -> list[str]:
    if category.game == "xcubes":
        return [_size_of(category)]
    title = str(category.level)
    for name, level in LEVELS.items():
        if level == category.level and category.game != "xsupermine":
            title = sentence("namedLevel", name=sentence(f"{name}Level"), level=level)
    # A later release may store a rule that has no sentence here.
    words = [
        sentence(f"{each}Rule") if f"{each}Rule" in english() else each
        for each in category.switches
        if each != "rated"
    ]
    if category.game == "xmines" and "rated" not in category.switches:
        words.append(sentence("unratedRule"))
    if category.first_click:
        words.insert(0, sentence(f"{category.first_click}FirstClick"))
    rules = ", ".join(words)
    line = f"{title} ({rules})" if rules else title
    return [line] if len(line) <= _LONGEST_HEADING else [title, f"  ({rules})"]


def _table_lines(table: Table, gap: str) -> Iterator[Line]:
    games, wins, streak, best = table.tally
    if games:
        share = 100 * wins // games
        counts = sentence("tally", games=games, wins=wins, percent=share, streak=streak, best=best)
        yield Line(f"  {counts}")
    is_sweeper = table.category.game == "xsweeper"
    for ranking, bests in table.bests.items():
        is_main_list = is_sweeper and ranking == "time"
        if bests and not is_main_list:
            yield Line(f"  {_title_of(ranking)}")
        for place, win in enumerate(bests, 1):
            ioe = f"{(win.par or 0) / (win.moves or 1):.2f}"
            figure = sentence("ioeColumn", ioe=ioe) * (ranking == "ioe")
            notes = filter(None, [win.ended[:10], figure, *_origin_notes(win)])
            yield Line(_join((*_best_columns(place, win, gap), *notes), gap), source_of(win))
        for mean in table.averages if is_main_list else ():
            speed = mean.par_per_second
            columns = _time_columns("  ", mean.milliseconds, f"{mean.par or 0:.0f}", speed, gap)
            if mean is not table.averages[-1]:
                yield Line(_join((*columns, sentence("meanOfLast", count=mean.wins)), gap))
            elif mean.wins > 1:
                yield Line(_join((*columns, sentence("meanOfAll", count=mean.wins)), gap))
        if ranking == "single":
            yield from (Line(f"  {text}") for text in _average_texts(table.category))


def _average_texts(box: Category) -> list[str]:
    present, bests = averages.present(box), averages.bests(box)
    return [average_text(each) for each in sorted((*present, *bests), key=lambda each: each.size)]


def _title_of(ranking: str) -> str:
    return {
        "time": sentence("bestTimes"),
        "single": sentence("bestTimes"),
        "flagless": sentence("noFlagBests"),
        "speed": sentence("bestSpeeds"),
        "ioe": sentence("bestIoes"),
        "overPar": sentence("fewestMoves"),
        "moves": sentence("shortestSolves"),
    }[ranking]


def _best_columns(place: int, win: Entry, gap: str) -> list[str]:
    par, moves = win.par or 0, win.moves or 0
    if win.category.game == "xsweeper":
        speed = 1000 * par / win.milliseconds if win.milliseconds else None
        return _time_columns(f"{place}.", win.milliseconds, str(par), speed, gap)
    if win.category.game == "xcubes":
        return [f"  {place}.", *_figure_columns(win)]
    seconds, *counts, stars = _figure_columns(win)
    has_stars = "stars" in win.figures or gap == TABLE_GAP
    return [*_ranked(f"{place}.", f"{moves - par:+4}", gap), *counts, seconds, *[stars] * has_stars]


def _ranked(place: str, score: str, gap: str) -> list[str]:
    return [place, score] if gap == TABLE_GAP else [f"  {place} {score}"]


def _time_columns(
    place: str, milliseconds: float, three_bv: str, speed: float | None, gap: str
) -> list[str]:
    seconds = sentence("secondsColumn", seconds=f"{milliseconds / 1000:9.3f}")
    pace = "-" if speed is None else f"{speed:.2f}"
    return [
        *_ranked(place, f"{seconds} ", gap),
        sentence("threeBVColumn", threeBV=f"{three_bv:<4}"),
        sentence("speedColumn", speed=f"{pace:<6}"),
    ]


def cube_records() -> list[tuple[Box, Entry]]:
    """List the shortest solve of each box, the smallest box first."""
    tables = records.tables("xcubes", ["moves"])
    found = [
        (Box(best.category.columns, best.category.rows, best.category.layers), best)
        for table in tables
        for best in table.bests["moves"][:1]
    ]
    return sorted(found, key=lambda each: (each[0].size, each[0]))


def cube_records_text() -> str:
    lines = (
        f"{box}  {sentence('cubeMoves', moves=f'{best.moves:7}'):13}  {printable(best.player)}"
        for box, best in cube_records()
    )
    return "\n".join(map(str.rstrip, lines)) or sentence("noCubeRecords")


def cube_times_text() -> str:
    """List the best single and the averages of each box that has any."""
    lines: list[str] = []
    for box, fewest in cube_records():
        single = records.best(fewest.category, "single")
        texts = (
            [sentence("bestSingle", seconds=seconds_text(single.milliseconds))] if single else []
        )
        lines += (f"{box}  {text}" for text in (*texts, *_average_texts(fewest.category)))
    return "\n".join(lines)


def last_rounds() -> list[Entry]:
    """List the last rounds of xsupermine that count, the newest first."""
    background.wait()
    return history.newest(Filter("xsupermine", practice=False, is_abandoned=False), _ROUNDS_LISTED)


# The list of games


def speed_of(entry: Entry) -> float | None:
    """Work out the solved 3BV in a second, of a game of minesweeper."""
    solved = entry.figures.get("solved_three_bv", 0)
    return 1000 * solved / entry.milliseconds if entry.milliseconds else None


_NOTED_RULES = ("daily", "ladder", "easy", "medium", "hard", "noguess")
"""A game's line names the first that it has, which implies the later ones."""


def game_line(entry: Entry, gap: str = "  ") -> Line:
    switches = entry.category.switches
    notes = [sentence(f"{rule}Rule") for rule in _NOTED_RULES if rule in switches][:1]
    if entry.help:
        notes.append(sentence("practiceNote", help=printable(excerpt(entry.help))))
    elif entry.flagless and entry.result == "won":
        notes.append(sentence("noFlagsNote"))
    notes += [sentence("pausedNote")] * ("paused" in entry.figures)
    notes += _origin_notes(entry)
    if not entry.has_replay:
        notes.append(sentence("noReplayNote"))
    columns = (
        f"{entry.number:6}",
        f"{entry.ended[:16]:16}",
        f"{_size_of(entry.category):9}",
        f"{sentence(f'{entry.result}Result'):7}",
        *_figure_columns(entry, is_worded=gap != TABLE_GAP),
        ", ".join(notes),
    )
    return Line(_join(columns, gap).rstrip(), source_of(entry), entry.category)


def _join(columns: Sequence[str], gap: str) -> str:
    if gap == TABLE_GAP:
        columns = [" ".join(each.split()) for each in columns]
    return gap.join(columns)


def _size_of(category: Category) -> str:
    last = f"x{category.layers}" if category.game == "xcubes" else f"/{category.mines}"
    return f"{category.columns}x{category.rows}{last}"


def _figure_columns(entry: Entry, is_worded: bool = True) -> list[str]:
    solved, speed = entry.figures.get("solved_three_bv", 0), speed_of(entry)
    values = {
        "seconds": f"{entry.milliseconds / 1000:8.3f}",
        **dict.fromkeys(("moves", "attempts"), f"{entry.moves or 0:3}"),
        "par": f"{entry.par or '-':<3}",
        "stars": f"{'*' * int(min(entry.figures.get('stars', 0), 3)):3}",
        "threeBV": f"{solved:3}/{entry.par or 0:<3}",
        "speed": f"{'-' if speed is None else f'{speed:.2f}':5}",
    }
    if entry.category.game == "xcubes":
        time = entry.milliseconds
        values["pace"] = f"{1000 * (entry.moves or 0) / time:5.2f}" if time else f"{'-':>5}"
        values["seconds"] = values["seconds"] if time else f"{'-':>8}"
    return [_column(name, values[name], is_worded) for name in _FIGURES[entry.category.game]]


def _column(name: str, value: str, is_worded: bool) -> str:
    return sentence(f"{name}Column", **{name: value}) if is_worded else value


def _origin_notes(entry: Entry) -> list[str]:
    player = printable(excerpt(entry.player))
    if entry.origin == "imported":
        return [sentence("importedFromNote", player=player) if player else sentence("importedNote")]
    return [player] if player and entry.category.game == "xcubes" else []


def source_of(entry: Entry) -> str:
    return f"{HISTORY_PREFIX}{entry.number}" if entry.has_replay else ""


class GameLines:
    """A line for each ended game, the newest first. Only those that are asked for are read."""

    def __init__(self, game: str, gap: str = "  ") -> None:
        background.wait()
        self._numbers, self._gap = history.numbers(game), gap

    def __len__(self) -> int:
        return len(self._numbers) or 1

    def __getitem__(self, part: slice) -> list[Line]:
        if not self._numbers:
            return [Line(sentence("noGames"))][part]
        try:
            return [game_line(each, self._gap) for each in history.entries(self._numbers[part])]
        except StoreError as problem:
            return [Line(printable(str(problem)))]


class UnfinishedLines:
    """A line for each game that can be resumed, the newest first. It gives no field away."""

    def __init__(self, game: str, gap: str = "  ") -> None:
        self._games, self._gap = list(resumable(game)), gap

    def __len__(self) -> int:
        return len(self._games) or 1

    def __getitem__(self, part: slice) -> list[Line]:
        if not self._games:
            return [Line(sentence("noUnfinished"))][part]
        lines = []
        for file, saved in self._games[part]:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved.saved_at / 1e6))
            try:
                replay = REPLAY_FORMATS[file.game].unwrap(saved.replay, file.path)
                columns = (when, *_progress_of(replay, is_worded=self._gap != TABLE_GAP))
                lines.append(Line(_join(columns, self._gap), unfinished=file.id))
            except StoreError as problem:
                lines.append(Line(printable(str(problem))))
        return lines


def _progress_of(replay: Any, is_worded: bool) -> list[str]:
    if isinstance(replay, PuzzleReplay):
        size, moves, seconds = str(replay.puzzle.box), len(replay.puzzle.moves), []
    else:
        size, moves = str(replay.level), len(replay.moves)
        seconds = [_column("seconds", f"{replay.milliseconds // 1000:4}", is_worded)]
    note = [sentence("practiceNote", help=printable(excerpt(replay.help)))] * bool(replay.help)
    return [f"{size:16}", _column("moves", f"{moves:4}", is_worded), *seconds, *note]


# The pages of a records window


class Page(NamedTuple):
    """A list, and what stands around it."""

    lines: list[Line] | GameLines | UnfinishedLines
    hint: str = ""
    """What a click on a game does. It is shown only if the page has a game."""
    columns: Sequence[str] = ()
    """Their names. The sentence "nameHead" is the head of each."""
    has_plot: bool = False
    updates: Generator[list[Line] | None, None, None] | None = None
    """Work that fills the page in. It pauses every few milliseconds, at times with new lines."""
    right_aligned: Sequence[int] = ()
    """The columns that hold numbers, on a page whose columns have no names."""

    @property
    def heads(self) -> list[str]:
        return [sentence(f"{name}Head") for name in self.columns]

    @property
    def number_columns(self) -> list[int]:
        numbers = {"number", "met", "blunders", "guesses", "median"}.union(*_FIGURES.values())
        return [*self.right_aligned, *(at for at, n in enumerate(self.columns) if n in numbers)]


def _tables_page(present: Category, gap: str) -> Page:
    lines = table_lines(present.game, gap, present)
    news = [Line(printable(text)) for text in database.news]  # a window hides standard error
    lines = [*news, *[Line("")] * bool(news), *lines]
    numbers = {"xsweeper": (0, 1), "xcubes": (0, 1, 2, 3)}.get(present.game, (0, 1, 2, 4))
    return Page(lines, sentence("pickReplay"), has_plot=True, right_aligned=numbers)


def _games_page(present: Category, gap: str) -> Page:
    columns = ("number", "ended", "size", "result", *_FIGURES[present.game], "notes")
    return Page(GameLines(present.game, gap), sentence("pickReplay"), columns, has_plot=True)


def _unfinished_page(present: Category, gap: str) -> Page:
    columns = ("left", "size", "moves", *["seconds"] * (present.game != "xcubes"), "notes")
    return Page(UnfinishedLines(present.game, gap), sentence("pickUnfinished"), columns)


PAGES: dict[str, Callable[[Category, str], Page]] = {
    "tables": _tables_page,
    "games": _games_page,
    "unfinished": _unfinished_page,
}
"""In the order in which Tab turns them. Each gets a button, labelled in common/records."""


def page_after(name: str, pages: Iterable[str]) -> str:
    names = list(pages)
    return names[(names.index(name) + 1) % len(names)]
