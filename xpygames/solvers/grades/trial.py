"""Playing a field by the easiest proofs that it offers, to see what it asks for."""

from xpygames.solvers.grades.bits import BitField, places_in
from xpygames.solvers.grades.proofs import proven_by_all, proven_by_pairs

SINGLES, PAIRS, ALL_NUMBERS = range(3)
"""The kinds of proof, in the order of GRADES."""


class Trial:
    """One play of a field. Sets of cells are bits, and a `goal` makes it a crossing."""

    def __init__(self, field: BitField, mines: int, start: int, goal: int) -> None:
        self._field, self._goal = field, goal
        self._beside_goal = field.around(goal)
        self.mines = mines
        self.opened = start
        self.unknown = field.everything & ~start & ~goal
        self.halts = 0
        self.hardest = SINGLES
        self.work = 0
        """In units of about a microsecond on a small field."""
        self._opened_at_halt = 0

    @property
    def is_won(self) -> bool:
        if self._goal:
            return bool(self.opened & self._beside_goal)
        return self.opened | self.mines == self._field.everything

    def open_zeros(self) -> None:
        """Open what needs no thought: all around each 0."""
        around, before = self._field.around, 0
        zeros = ~around(self.mines)
        while self.opened != before:
            before = self.opened
            self.opened |= around(before & zeros)
            self.work += 1
        self.unknown &= ~self.opened

    def use_single_numbers(self) -> None:
        """Go on until single numbers prove no more, or the field is won."""
        around, before = self._field.around, None
        while before != (self.opened, self.unknown) and not self.is_won:
            before = opened, unknown = self.opened, self.unknown
            # A number proves its unknown cells just when they are all alike.
            undecided = around(unknown & self.mines) & around(unknown & ~self.mines)
            self._learn(around(opened & ~undecided))
            self.work += 3

    def end_halt(self, hardest_allowed: int) -> bool:
        """Use all proofs of the easiest kind that has any. Return whether there was one."""
        if hardest_allowed == SINGLES:
            return False
        around, unknown = self._field.around, self.unknown
        numbers = places_in(self.opened & around(unknown))
        groups = list(dict.fromkeys(around(1 << place) & unknown for place in numbers))
        kind, proven = PAIRS, proven_by_pairs(groups, self.mines)
        self.work += 2 * len(groups) + len(groups) ** 2 // 12
        if not proven and hardest_allowed == ALL_NUMBERS:
            kind, (proven, states) = ALL_NUMBERS, proven_by_all(groups, self.mines, unknown)
            self.work += 2 * states + len(groups) ** 2 // 4
        if proven:
            self.hardest = max(self.hardest, kind)
            self.halts += self.opened != self._opened_at_halt  # else it is still the same halt
            self._opened_at_halt = self.opened
            self._learn(proven)
        return bool(proven)

    def _learn(self, proven: int) -> None:
        self.unknown &= ~proven
        in_reach = self._field.around(self.opened) if self._goal else self._field.everything
        self.opened |= in_reach & ~(self.unknown | self.mines)
