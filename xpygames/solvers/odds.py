"""The exact chance of a mine in each covered cell."""

from __future__ import annotations

from functools import cached_property

from xpygames.sentences import sentence
from xpygames.solvers.budget import Budget
from xpygames.solvers.frontier import Frontier, places_of_ones
from xpygames.solvers.layouts import Layouts, count_layouts
from xpygames.solvers.position import Position
from xpygames.solvers.search import Search, finish


class Odds:
    """The chance of a mine in each covered cell of a position, and the cells that are proven.

    `analyse` makes one. A spot is a cell's index in the padded field of a `Frontier`.
    """

    def __init__(self, field: Frontier, layouts: Layouts) -> None:
        self.field, self.layouts = field, layouts
        self.linked: dict[int, float] = {}
        """The chance of a mine in each unknown spot that touches a number."""
        # A float may round to 0 or 1, so proofs go by the exact fractions.
        self._safe: list[int] = []
        self._mined: list[int] = []
        for group, mines, whole in layouts.group_odds():
            chance = mines / whole
            for spot in group:
                self.linked[spot] = chance
            if mines in (0, whole):
                (self._mined if mines else self._safe).extend(group)
        mines, whole = layouts.outside_odds()
        self.elsewhere = mines / whole
        """The chance in each unknown spot that touches no number."""
        if layouts.outside and mines in (0, whole):
            rest = (spot for spot in places_of_ones(field.unknown) if spot not in self.linked)
            (self._mined if mines else self._safe).extend(rest)

    @cached_property
    def safe(self) -> list[int]:
        """The covered cells that hold a mine in no layout."""
        return sorted(map(self.field.cell_of, (*places_of_ones(self.field.safe), *self._safe)))

    @cached_property
    def mined(self) -> list[int]:
        """The cells that hold a mine in every layout."""
        return sorted(map(self.field.cell_of, (*places_of_ones(self.field.mined), *self._mined)))

    @cached_property
    def frontier(self) -> dict[int, float]:
        """The chance in each covered cell that touches a number, proven or not."""
        field = self.field
        return {field.cell_of(spot): self.chance_at(spot) for spot in field.spots_near_numbers()}

    def chance(self, cell: int) -> float:
        return self.chance_at(self.field.spot_of(cell))

    def chance_at(self, spot: int) -> float:
        if self.field.unknown[spot]:
            return self.linked.get(spot, self.elsewhere)
        return float(self.field.mined[spot])

    def without_mines(self) -> Search[Odds]:
        """Make the same odds with no proven mine left among the unknown spots."""
        layouts = yield from self.layouts.assuming((), set(self._mined), Budget())
        return Odds(self.field.with_mines(self._mined), layouts)

    def by_place(self) -> dict[tuple[int, int], float]:
        """The chance in each covered cell, by row and column."""
        field, odds = self.field, {}
        width, origin = field.width, field.width + 1
        for flags, chance in (
            (field.unknown, self.elsewhere),
            (field.mined, 1.0),
            (field.safe, 0.0),
        ):
            odds.update({divmod(spot - origin, width): chance for spot in places_of_ones(flags)})
        odds.update({divmod(spot - origin, width): chance for spot, chance in self.linked.items()})
        return odds


def analyse(position: Position) -> Search[Odds]:
    """Work out the odds. Raises ValueError if no layout fits, TooHardError past the budget."""
    budget, field = Budget(), Frontier(position)
    yield from field.settle(budget)
    unknown, mines = field.unknown.count(1), position.mines - field.mined.count(1)
    layouts = yield from count_layouts(field.conditions, unknown, mines, budget)
    if not layouts.total:
        raise _why_none_fits(position, layouts)
    return Odds(field, layouts)


class TotalError(ValueError):
    """The total is below or above what the position allows. `nearest` is that limit."""

    def __init__(self, cause: str, nearest: int) -> None:
        super().__init__(cause)
        self.nearest = nearest


def _why_none_fits(position: Position, layouts: Layouts) -> ValueError:
    if not all(part.counts for part in layouts.parts):
        return ValueError(sentence("contradiction"))
    settled = position.mines - layouts.mines
    fewest = settled + sum(part.fewest for part in layouts.parts)
    most = settled + sum(part.most for part in layouts.parts) + layouts.outside
    if position.mines < fewest:
        return TotalError(sentence("tooFewMines", total=position.mines, fewest=fewest), fewest)
    if position.mines > most:
        return TotalError(sentence("tooManyMines", total=position.mines, most=most), most)
    return ValueError(sentence("noLayout", total=position.mines))


def mine_odds(position: Position) -> dict[tuple[int, int], float]:
    """The chance of a mine in each covered cell, by row and column."""
    return finish(analyse(position)).by_place()
