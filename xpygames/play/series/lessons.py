"""What the first stages of the ladder say: the next thing to do, and the numbers that prove it."""

from collections.abc import Iterable, Iterator
from itertools import permutations

from xpygames.play.coach.scene import Advice
from xpygames.rules.crossing import Crossing, Mark
from xpygames.sentences import sentence

LESSONS = ("step", "number", "mark", "walk", "oneOne", "oneTwo")
"""What each stage teaches, from the first."""
_FIRST_WITH_MARKS, _FIRST_WITH_WALKS = LESSONS.index("mark") + 1, LESSONS.index("walk") + 1


def next_lesson(game: Crossing, stage: int) -> Advice | None:
    """Give the simplest advice that fits the position. Of equals it is the nearest to the house."""
    flags = {cell for cell, mark in game.marks.items() if mark is Mark.MINED}
    if wrong := flags - game.mines:
        return _advice(sentence("wrongMarkLesson"), min(wrong), "safe")
    if game.grid.count_around(game.goal, game.visited):
        return Advice.saying(sentence("houseLesson"))
    tutor = _Tutor(game, flags)
    if beside_zeros := tutor.nearest(tutor.beside_zeros()):
        topic = sentence(f"{LESSONS[stage - 1]}Topic")
        if stage > _FIRST_WITH_WALKS and not game.is_started:
            return Advice.saying(sentence("walkTitle", stage=stage, topic=topic))
        if stage >= _FIRST_WITH_WALKS:
            return Advice.saying(sentence("walkLesson"))
        if stage > 1 and not game.is_started:
            title = sentence("stepTitle", stage=stage, topic=topic)
            return beside_zeros._replace(text=title, brief=title)
        return beside_zeros
    if stage < _FIRST_WITH_MARKS:
        return tutor.nearest(tutor.past_unmarked_mines()) or tutor.by_marks()
    return tutor.by_marks()


def _advice(text: str, cell: int, kind: str, *lit: int) -> Advice:
    return Advice(text, text, cell, kind, frozenset(lit))


class _Tutor:
    """Lists what the open numbers prove, given some known mines."""

    def __init__(self, game: Crossing, mines: set[int]) -> None:
        self._game = game
        self._needs: dict[int, tuple[int, set[int]]] = {}
        """For each number, the mines that it lacks and the cells that may hold them."""
        for number in sorted(game.visited):
            around = set(game.grid.neighbours(number)) - game.visited
            if around - mines:
                self._needs[number] = game.mines_near(number) - len(around & mines), around - mines

    def nearest(self, choices: Iterable[Advice]) -> Advice | None:
        def progress(advice: Advice) -> tuple[int, int]:
            row, column = self._game.grid.place_of(advice.cell or 0)
            return row + column, min(row, column)

        return max(choices, key=progress, default=None)

    def by_marks(self) -> Advice | None:
        kinds = (self._safe_cells, self._mines, self._one_ones, self._one_twos)
        return next(filter(None, (self.nearest(kind()) for kind in kinds)), None)

    def beside_zeros(self) -> Iterator[Advice]:
        game = self._game
        if not game.is_started:
            text = sentence("stepLesson")
        elif near := game.mines_near(game.man):
            text = sentence("numberLesson", count=near)
        else:
            text = sentence("zeroLesson")
        for number, (_, cells) in self._needs.items():
            if not game.mines_near(number):
                yield from (_advice(text, cell, "safe", number) for cell in sorted(cells))

    def past_unmarked_mines(self) -> Iterator[Advice]:
        """List the cells that are safe because another number shows where a 1 has its mine."""
        ones = {n: cells for n, (_, cells) in self._needs.items() if self._game.mines_near(n) == 1}
        for first, second in permutations(ones, 2):
            if len(ones[first]) == 1 and ones[first] < ones[second]:
                for cell in sorted(ones[second] - ones[first]):
                    yield _advice(sentence("readLesson"), cell, "safe", first, second, *ones[first])

    def _safe_cells(self) -> Iterator[Advice]:
        for number, (need, cells) in self._needs.items():
            if not need:
                text = sentence("safeLesson", count=self._game.mines_near(number))
                yield from (_advice(text, cell, "safe", number) for cell in sorted(cells))

    def _mines(self) -> Iterator[Advice]:
        for number, (need, cells) in self._needs.items():
            if need == len(cells):
                text = sentence("markLesson", count=self._game.mines_near(number))
                yield from (_advice(text, cell, "mine", number) for cell in sorted(cells))

    def _pairs(self, needs: tuple[int, int]) -> Iterator[tuple[int, int, set[int], bool]]:
        """List numbers that lack so many mines, the second's own cells, and if they show that."""
        for first, second in permutations(self._needs, 2):
            (need, cells), (other_need, others) = self._needs[first], self._needs[second]
            is_proof = cells < others if need == other_need else len(others - cells) == 1
            if (need, other_need) == needs and is_proof:
                is_plain = tuple(map(self._game.mines_near, (first, second))) == needs
                yield first, second, others - cells, is_plain

    def _one_ones(self) -> Iterator[Advice]:
        for first, second, cells, is_plain in self._pairs((1, 1)):
            text = sentence("oneOneLesson") if is_plain else sentence("hiddenOneOneLesson")
            yield from (_advice(text, cell, "safe", first, second) for cell in sorted(cells))

    def _one_twos(self) -> Iterator[Advice]:
        for first, second, cells, is_plain in self._pairs((1, 2)):
            text = sentence("oneTwoLesson") if is_plain else sentence("hiddenOneTwoLesson")
            yield _advice(text, min(cells), "mine", first, second)
