"""Keeping a game's counts, streaks and best wins, for each size and rule set."""

import os
import time
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from xpygames.messages import warn
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay
from xpygames.rules.sweep import LEVELS, Level
from xpygames.sentences import english, sentence
from xpygames.store import files
from xpygames.store.documents import Document
from xpygames.store.files import StoreError
from xpygames.store.recordformat import Category, Score, Tally
from xpygames.store.replays import Shelf

S = TypeVar("S")
W = TypeVar("W", bound=Score)

_LONGEST_HEADING = 70


class Line(NamedTuple):
    """One line of a table."""

    text: str
    replay: str = ""
    """What Session.watch takes to show the line's game, if it has one."""
    category: Category | None = None


class RecordBook(Generic[S, W]):
    """Subclasses say which games compare, what a win scores, and how its line reads."""

    has_history = False

    def __init__(self, shelf: Shelf[S], document: Document[dict[Category, Tally[W]]]) -> None:
        self.shelf = shelf
        self._document = document

    def category_of(self, level: Level, rules: S) -> Category:
        raise NotImplementedError

    def score_of(self, replay: Replay[S], date: str, replay_name: str) -> W:
        raise NotImplementedError

    def lines_of(self, tally: Tally[W], gap: str) -> Iterable[Line]:
        """Its best wins, for the table."""
        raise NotImplementedError

    def read_records(self) -> dict[Category, Tally[W]]:
        return self._document.read() or {}

    def record_game(self, replay: Replay[S], outcome: Outcome) -> bool:
        """Count a finished game and keep its replay. True if it heads a list of bests."""
        with files.locked():
            if replay.is_helped:
                self.shelf.keep_last(replay)
                return False
            # Trouble with one file must not cost what the others hold.
            try:
                self.shelf.keep_last(replay)
            except StoreError as problem:
                unkept = str(problem)
            else:
                unkept = ""
            is_record = False
            if outcome is Outcome.WON:
                is_record = self._count_win(replay)
            else:
                self.count_abandoned(replay.level, replay.rules)
            if unkept:
                warn(unkept)
            return is_record

    def count_abandoned(self, level: Level, rules: S) -> None:
        """It counts as a loss."""
        category = self.category_of(level, rules)
        with files.locked():
            self._store(category, self._tally(category).after_loss())

    def best_replay(self, level: Level, rules: S) -> Replay[S] | None:
        bests = self._tally(self.category_of(level, rules)).bests()
        return self.shelf.best(bests[0].replay).read() if bests and bests[0].replay else None

    def _tally(self, category: Category) -> Tally[W]:
        return self.read_records().get(category, Tally())

    def _store(self, category: Category, tally: Tally[W]) -> None:
        self._document.update(lambda records: {**(records or {}), category: tally})

    def _count_win(self, replay: Replay[S]) -> bool:
        """A replay is written before the records name it, and removed after they cease to."""
        category = self.category_of(replay.level, replay.rules)
        (rows, columns), mines = replay.level
        name = f"{columns}x{rows}-{mines}-{replay.milliseconds}ms-{os.urandom(4).hex()}.json"
        today, before, unkept = time.strftime("%Y-%m-%d"), self._tally(category), ""
        score = self.score_of(replay, today, name)
        after = before.after_win(None if replay.is_recovered else score)
        if score in after.times:
            try:
                self.shelf.best(name).update(lambda _: replay)
            except StoreError as problem:
                score, unkept = self.score_of(replay, today, ""), str(problem)
                after = before.after_win(score)
        try:
            self._store(category, after)
        except StoreError:
            self._discard_replays([score])
            raise
        if unkept:
            warn(unkept)
        self._discard_replays(set(before.times) - set(after.times))
        return any(best is score for n in range(len(score.ranks)) for best in after.bests(n)[:1])

    def _discard_replays(self, scores: Iterable[W]) -> None:
        for score in scores:
            if score.replay:
                self.shelf.best(score.replay).discard()

    def line_of(self, score: W, text: str) -> Line:
        return Line(text, score.replay and self.shelf.best(score.replay).path)

    def table_lines(
        self,
        gap: str = "  ",
        first: Category | None = None,
        more: Callable[[Category], Iterable[Line]] = lambda category: (),
    ) -> list[Line]:
        """`first` leads, then its level under other rules, and then the smallest fields.

        `gap` stands between the columns, and `more` gives further lines for each table.
        """
        records = self.read_records()
        if not records:
            return [Line(sentence("noGames"))]

        def rank(each: Category) -> tuple[object, ...]:
            is_present_level = first is not None and each.level == first.level
            return each != first, not is_present_level, each.level.grid.size, each

        lines: list[Line] = []
        for each in sorted({*records, *filter(None, [first])}, key=rank):
            tally = records.get(each)
            table = [*map(Line, heading_of(each)), Line(f"  {tally or sentence('noGames')}")]
            if tally:
                table += [*self.lines_of(tally, gap), *more(each)]
            lines += (line._replace(category=each) for line in [Line(""), *table])
        return lines[1:]

    def records_table(self, gap: str = "  ", first: Category | None = None) -> str:
        return "\n".join(line.text for line in self.table_lines(gap, first))


def heading_of(category: Category) -> list[str]:
    title = str(category.level)
    for name, level in LEVELS.items():
        if level == category.level:
            title = sentence("namedLevel", name=sentence(f"{name}Level"), level=level)
    # A later release may store a rule that has no sentence here.
    words = [
        sentence(f"{each}Rule") if f"{each}Rule" in english() else each
        for each in category.switches
    ]
    if category.first_click:
        words.insert(0, sentence(f"{category.first_click}FirstClick"))
    rules = ", ".join(words)
    line = f"{title} ({rules})" if rules else title
    return [line] if len(line) <= _LONGEST_HEADING else [title, f"  ({rules})"]
