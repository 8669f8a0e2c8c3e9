"""Translation tables as values: what they hold, and how they merge."""

from functools import cached_property
from typing import NamedTuple

from Xlib import X

from xpygames.xt.events import ALL_BUTTONS, EVENT_KINDS

REPLACE, OVERRIDE, AUGMENT = "#replace", "#override", "#augment"


class Pattern(NamedTuple):
    """One event of the left side of a line."""

    type: int
    detail: int | str | None = None
    """A keysym, a button, a mode, or the name of an atom. None fits any."""
    modifiers: int = 0
    """Of the bits in `mask`, those that must be down."""
    mask: int = 0
    modifier_keys: tuple[tuple[tuple[int, ...], bool], ...] = ()
    """Modifiers named by their keysyms, such as Meta, and whether each must be down."""
    is_exact: bool = False
    """Written with a colon, as in ":<Key>a": Shift and the locks must give this very keysym."""
    is_drag: bool = False
    """Written as <BtnMotion>: the window asks for motion only while a button is down."""
    is_timed: bool = False
    """It must come within multiClickTime of the event before."""


class Call(NamedTuple):
    """An action and its parameters, as a translation names them."""

    action: str
    parameters: tuple[str, ...] = ()


class Production(NamedTuple):
    """One line of a table: a sequence of events, and the actions that it runs."""

    patterns: tuple[Pattern, ...]
    calls: tuple[Call, ...]
    text: str
    """The left side as it was written."""
    fires_at: int
    """The index of the pattern that runs the calls."""
    loops_to: int | None = None
    """For a count such as (2+), the pattern that follows the last."""


class Table:
    """A parsed translation table, and how it merges with another."""

    def __init__(self, productions: tuple[Production, ...] = (), directive: str = REPLACE) -> None:
        self.productions = productions
        self.directive = directive
        self._merged: dict[Table, Table] = {}

    def __str__(self) -> str:
        return "\n".join(
            f"{line.text}: " + " ".join(f"{name}({', '.join(words)})" for name, words in line.calls)
            for line in self.productions
        )

    @property
    def calls(self) -> list[Call]:
        """The action calls of all its lines."""
        return [call for line in self.productions for call in line.calls]

    def merge(self, new: "Table | None") -> "Table":
        """What this table becomes under `new`. The same pair always gives the same object."""
        if new is None:
            return self
        if new.directive == REPLACE:
            return new
        if new not in self._merged:
            first, second = (new, self) if new.directive == OVERRIDE else (self, new)
            self._merged[new] = Table(first.productions + second.productions)
        return self._merged[new]

    @cached_property
    def by_first_type(self) -> dict[int, list[Production]]:
        groups: dict[int, list[Production]] = {}
        for production in self.productions:
            groups.setdefault(production.patterns[0].type, []).append(production)
        return groups

    @cached_property
    def patterns_by_type(self) -> dict[int, list[Pattern]]:
        """Every pattern in order, wherever it stands in its line."""
        groups: dict[int, list[Pattern]] = {}
        for production in self.productions:
            for pattern in production.patterns:
                if not pattern.is_timed:
                    groups.setdefault(pattern.type, []).append(pattern)
        return groups

    @cached_property
    def event_mask(self) -> int:
        mask = 0
        for production in self.productions:
            for pattern in production.patterns:
                mask |= _event_mask(pattern)
        return mask

    def event_mask_without_redraw(self, action: str) -> int:
        """The event mask for a window that the server repaints itself.

        It leaves out exposures if all that they would run is `action`, which only redraws.
        """
        exposures = self.by_first_type.get(X.Expose, [])
        is_idle = all(line.calls in ((), (Call(action),)) for line in exposures)
        return self.event_mask & ~X.ExposureMask if is_idle else self.event_mask


def _event_mask(pattern: Pattern) -> int:
    if pattern.is_drag and not (pattern.mask or pattern.modifiers):
        return X.ButtonMotionMask
    if pattern.type == X.MotionNotify and pattern.mask & ALL_BUTTONS:
        # As in Xt, even for buttons that must be up. ButtonNMotionMask equals ButtonNMask.
        return pattern.mask & ALL_BUTTONS
    return EVENT_KINDS[pattern.type].mask
