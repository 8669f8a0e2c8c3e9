"""Matching events against a translation table, as Xt's translation manager does."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from Xlib import X

from xpygames.xt.events import EVENT_KINDS, EVENTS_WITH_STATE, KEY_EVENTS, XKB_GROUP_MASK, Event
from xpygames.xt.input.keyboard import Keyboard
from xpygames.xt.input.keysyms import NO_SYMBOL, keypad_twin
from xpygames.xt.input.translations import Call, Pattern, Production, Table

_Step = tuple[Production, int]
"""A line, and the index of the pattern that it waits for."""


class Translator:
    """Turns one widget's events into action calls, and remembers a sequence that has begun."""

    def __init__(
        self, table: Table, keyboard: Keyboard, atom: Callable[[str], int], multi_click_time: int
    ) -> None:
        self._keyboard = keyboard
        self._atom = atom
        self._multi_click_time = multi_click_time
        self._table = table
        self._waiting: list[_Step] | None = None
        self._last_time = 0
        self._reads_as_latin = False
        """Whether the present key is matched as a Latin letter, though it types another script."""
        self._twin = NO_SYMBOL
        """The keysym that the present key is matched as, if it is a keypad key with a twin."""

    def translate(self, event: Event) -> tuple[Call, ...] | None:
        """The actions to run, or None if no line has a use for the event."""
        self._reads_as_latin, self._twin = False, NO_SYMBOL
        if event.type in KEY_EVENTS:
            self._choose_reading(event)
        steps = self._continue(event) if self._waiting is not None else []
        if not steps:
            if self._waiting is not None and self._is_noise(event):
                return None
            steps = self._begin(event)
        if not steps:
            return None
        self._last_time = event._data.get("time", self._last_time)
        return next((line.calls for line, index in steps if index == line.fires_at), ())

    def _choose_reading(self, event: Event) -> None:
        """Let a key stand for its Latin letter or its twin, unless a line names its own keysym."""
        keymap = self._keyboard.keymap
        latin = keymap.translate_as_latin(event.detail, event.state)[0]
        twin = keypad_twin(keymap.translate(event.detail, event.state)[0])
        patterns = self._table.patterns_by_type.get(event.type, []) if latin or twin else []
        if not any(each.detail is not None and self._fits(each, event) for each in patterns):
            self._reads_as_latin, self._twin = bool(latin), twin

    def _begin(self, event: Event) -> list[_Step]:
        # In Xt the first pattern that fits claims the event, even from the middle of a sequence.
        patterns = self._table.patterns_by_type.get(event.type, [])
        first = next((pattern for pattern in patterns if self._fits(pattern, event)), None)
        lines = self._table.by_first_type.get(event.type, [])
        steps = [(line, 0) for line in lines if line.patterns[0] == first]
        self._waiting = _following([step for step in steps if step[0].fires_at]) or None
        return steps

    def _continue(self, event: Event) -> list[_Step]:
        waiting = self._waiting or []
        fitting = [(line, i) for line, i in waiting if self._fits(line.patterns[i], event)]
        if not fitting:
            return []
        best, at = next(((line, i) for line, i in fitting if i == line.fires_at), fitting[-1])
        steps = [(line, i) for line, i in fitting if line.patterns[i] == best.patterns[at]]
        self._waiting = _following(steps)
        return steps

    def _is_noise(self, event: Event) -> bool:
        """Whether the event, a motion or a modifier key, does not break a sequence under way."""
        if event.type in KEY_EVENTS:
            return self._keyboard.keymap.is_modifier(event.detail)
        return bool(event.type == X.MotionNotify)

    def _fits(self, pattern: Pattern, event: Event) -> bool:
        if pattern.type != event.type:
            return False
        if pattern.is_timed and (event.time - self._last_time) % 2**32 > self._multi_click_time:
            return False
        state: int = event.state if event.type in EVENTS_WITH_STATE else 0
        wanted, mask = pattern.modifiers & pattern.mask, pattern.mask & ~XKB_GROUP_MASK
        for keysyms, is_down in pattern.modifier_keys:
            bits = 0
            for keysym in keysyms:
                bits |= self._keyboard.keymap.mask_of(keysym)
            if is_down and not bits:
                return False
            mask |= bits
            wanted |= bits if is_down else 0
        if event.type in KEY_EVENTS and (pattern.is_exact or pattern.detail is not None):
            return self._key_fits(pattern, event.detail, state, wanted, mask)
        if state & mask != wanted:
            return False
        detail = pattern.detail
        if isinstance(detail, str):
            detail = self._atom(detail)
        return detail is None or detail == event._data[EVENT_KINDS[event.type].detail_field]

    def _key_fits(self, pattern: Pattern, keycode: int, state: int, wanted: int, mask: int) -> bool:
        if self._twin and pattern.detail is not None:
            return pattern.detail == self._twin and state & mask == wanted
        keymap = self._keyboard.keymap
        translate = keymap.translate_as_latin if self._reads_as_latin else keymap.translate
        if pattern.is_exact:
            keysym, used = translate(keycode, state)
            return pattern.detail in (None, keysym) and state & ~used & mask == wanted
        if state & mask != wanted:
            return False
        # Any keysym counts that the key can give with modifiers that the line leaves open.
        group = state & keymap.group_mask
        free = translate(keycode, group)[1] & ~mask & ~keymap.group_mask
        return any(translate(keycode, group | bits)[0] == pattern.detail for bits in _subsets(free))


def _following(steps: list[_Step]) -> list[_Step]:
    following = []
    for line, index in steps:
        if index + 1 < len(line.patterns):
            following.append((line, index + 1))
        elif line.loops_to is not None:
            following.append((line, line.loops_to))
    return following


def _subsets(mask: int) -> Iterator[int]:
    bits = mask
    while bits:
        yield bits
        bits = (bits - 1) & mask
    yield 0
