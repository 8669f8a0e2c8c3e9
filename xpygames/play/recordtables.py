"""The sweepers' records and history as lines of text, for a window, a terminal or the shell."""

from __future__ import annotations

from collections.abc import Iterator

from xpygames.messages import excerpt, printable, warn
from xpygames.play.history import HISTORY
from xpygames.play.keeper import HISTORY_PREFIX
from xpygames.sentences import sentence
from xpygames.store import StoreError
from xpygames.store.history import Entry, Filter, Summary
from xpygames.store.recordbook import Line
from xpygames.store.recordformat import Category
from xpygames.store.records import BOOK, time_columns


def summaries() -> dict[Category, Summary]:
    """Trouble with the history must not hide the records, so it costs only a warning."""
    categories = BOOK.read_records()
    try:
        return HISTORY.summaries(categories)
    except StoreError as problem:
        warn(str(problem))
        return {}


def table_lines(gap: str = "  ", first: Category | None = None) -> list[Line]:
    """Each table has the best times, the averages and the best times without a flag."""
    found = summaries()

    def more(category: Category) -> Iterator[Line]:
        averages, no_flag_bests = found.get(category, Summary([], []))
        for mean in averages:
            columns = time_columns("  ", mean.milliseconds, f"{mean.three_bv:.0f}", mean.speed)
            if mean is not averages[-1]:
                yield Line(gap.join((*columns, sentence("meanOfLast", count=mean.wins))))
            elif mean.wins > 1:
                yield Line(gap.join((*columns, sentence("meanOfAll", count=mean.wins))))
        if no_flag_bests:
            yield Line(f"  {sentence('noFlagBests')}")
        for place, win in enumerate(no_flag_bests, 1):
            columns = time_columns(f"{place}.", win.milliseconds, str(win.three_bv), win.speed)
            yield Line(gap.join((*columns, win.ended[:10])), _source(win))

    return BOOK.table_lines(gap, first, more)


def game_line(entry: Entry, gap: str = "  ") -> Line:
    level = entry.category.level
    notes = [sentence("noguessRule")] * ("noguess" in entry.category.switches)
    if entry.help:
        notes.append(sentence("practiceNote", help=printable(excerpt(entry.help))))
    elif entry.flagless and entry.result == "won":
        notes.append(sentence("noFlagsNote"))
    if not entry.has_replay:
        notes.append(sentence("noReplayNote"))
    speed = "-" if entry.speed is None else f"{entry.speed:.2f}"
    columns = (
        f"{entry.number:6}",
        f"{entry.ended[:16]:16}",
        f"{f'{level.grid.columns}x{level.grid.rows}/{level.mine_count}':9}",
        f"{sentence(f'{entry.result}Result'):7}",
        sentence("secondsColumn", seconds=f"{entry.milliseconds / 1000:8.3f}"),
        sentence("threeBVColumn", threeBV=f"{entry.solved_three_bv:3}/{entry.three_bv:<3}"),
        sentence("speedColumn", speed=f"{speed:5}"),
        ", ".join(notes),
    )
    return Line(gap.join(columns).rstrip(), _source(entry), entry.category)


def _source(entry: Entry) -> str:
    return f"{HISTORY_PREFIX}{entry.number}" if entry.has_replay else ""


class GameLines:
    """A line for each game, the newest first. Only those that are asked for are read."""

    def __init__(self, gap: str = "  ") -> None:
        self._gap = gap
        self._count, self.newest = HISTORY.extent()

    def __len__(self) -> int:
        return self._count or 1

    def __getitem__(self, part: slice) -> list[Line]:
        if not self._count:
            return [Line(sentence("noGames"))][part]
        start, stop, _ = part.indices(self._count)
        entries = HISTORY.entries(Filter(newest=self.newest), max(0, stop - start), start)
        return [game_line(each, self._gap) for each in entries]
