"""Where the default bindings that were added later stand among the older ones and the user's.

A new default must not take a key from a resource file that was written before it existed.
"""

from collections.abc import Sequence
from functools import cache

from Xlib import X

from xpygames.xt.events import BUTTON_EVENTS, KEY_EVENTS
from xpygames.xt.input import keysyms
from xpygames.xt.input.translations import AUGMENT, REPLACE, Production, Table


@cache
def layer(older: Table, added: Table, own: Table | None, above: tuple[Table, ...]) -> Table:
    """Merge a widget's older defaults, its added ones, and the user's `own` table for it.

    `above` are the user's tables for its ancestors, which get the keys that it has no use for.
    """
    if own and own.directive == REPLACE:
        return own
    theirs = own.productions if own else ()
    passed_up = {_chord(line) for table in above for line in table.productions}
    new = [line for line in added.productions if not (_is_key(line) and _chord(line) in passed_up)]
    # To rebind a button is not to give up what it does with Ctrl, such as opening the menu.
    chords = [line for line in new if _is_click_with_modifier(line) and not _names(theirs, line)]
    first: Sequence[Production] = theirs
    if own and own.directive == AUGMENT:
        taken, wanted = set(map(_chord, older.productions)), {_input(line) for line in new}
        first = [line for line in theirs if _input(line) in wanted and _chord(line) not in taken]
    return Table(tuple(dict.fromkeys((*chords, *first, *new, *older.productions, *theirs))))


def _is_key(line: Production) -> bool:
    return line.patterns[0].type in KEY_EVENTS


def _is_click_with_modifier(line: Production) -> bool:
    return line.patterns[0].type in BUTTON_EVENTS and bool(line.patterns[0].modifiers)


def _names(lines: Sequence[Production], chord: Production) -> bool:
    """Say whether one of the lines asks for the chord's button with its modifiers."""
    held = chord.patterns[0].modifiers
    return any(
        _input(each) == _input(chord) and each.patterns[0].modifiers & held for each in lines
    )


def _input(line: Production) -> tuple[int, int | str | None]:
    """Return the key or button that begins a line, whatever its case and modifiers."""
    kind, detail = line.patterns[0][:2]
    return kind, keysyms.lower(detail) if _is_key(line) and isinstance(detail, int) else detail


def _chord(line: Production) -> tuple[object, ...]:
    """Return the key or button that begins a line, and what must be held with it."""
    first = line.patterns[0]
    is_capital = first.is_exact and first.detail != _input(line)[1]
    held = frozenset(keys for keys, is_down in first.modifier_keys if is_down)
    return _input(line), first.modifiers | (X.ShiftMask if is_capital else 0), held
