"""The syntax of translation tables."""

from __future__ import annotations

from functools import cache

from Xlib import X

from xpygames.messages import excerpt
from xpygames.xt.events import ATOM, BUTTON_EVENTS, EVENT_KINDS, KEY_EVENTS, KEYSYM, button_mask
from xpygames.xt.input import keysyms
from xpygames.xt.input.translations import (
    AUGMENT,
    OVERRIDE,
    REPLACE,
    Call,
    Pattern,
    Production,
    Table,
)

SIZE_LIMIT = 1 << 18
REPEAT_LIMIT = 100
EVENT_LIMIT = 20_000
"""In one table, with the repeat counts spelled out."""
MODIFIER_LIMIT = 32

_BLANKS = " \t\r"
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_DIGITS = "0123456789"
_ALPHANUMERIC = _LETTERS + _DIGITS
_IDENTIFIER = _ALPHANUMERIC + "-_$"
_EVERY_MODIFIER = 0xFFFF
_LONGEST_ATOM = 1000

_MODIFIER_BITS = {
    **dict.fromkeys(("Shift", "s"), X.ShiftMask),
    **dict.fromkeys(("Lock", "l"), X.LockMask),
    **dict.fromkeys(("Ctrl", "c", "^"), X.ControlMask),
    **{f"Mod{number}": X.Mod1Mask << (number - 1) for number in range(1, 6)},
    **{f"Button{number}": button_mask(number) for number in range(1, 6)},
}
_MODIFIER_KEYS = {
    **dict.fromkeys(("Meta", "m", "$"), "Meta"),
    **dict.fromkeys(("Alt", "a"), "Alt"),
    **dict.fromkeys(("Super", "su"), "Super"),
    **dict.fromkeys(("Hyper", "h"), "Hyper"),
}
_EVENT_TYPES = {name: code for code, kind in EVENT_KINDS.items() for name in kind.names.split()}
# Names that stand for an event type with a detail, or with a modifier.
_BUTTON_NAMES = {
    f"Btn{number}{way}": (code, number)
    for number in range(1, 10)
    for way, code in (("Down", X.ButtonPress), ("Up", X.ButtonRelease))
}
_MODIFIED_NAMES = {
    **{name: (X.KeyPress, name) for name in ("Ctrl", "Meta", "Shift")},
    **{f"Btn{number}Motion": (X.MotionNotify, f"Button{number}") for number in range(1, 6)},
}

# Caches of what many lines share: their beginnings, such as "Ctrl<Key>", and their right sides.
_known_heads: dict[str, Pattern] = {}
_known_calls: dict[str, tuple[Call, ...]] = {}


class TranslationError(ValueError):
    """A line of a translation table that breaks Xt's syntax."""

    def __init__(self, cause: str, line: str, culprit: str = "") -> None:
        super().__init__(f"{cause} {excerpt(culprit)}")
        self.warnings = (
            f"translation table syntax error: {self}",
            f"... found while parsing '{excerpt(line)}'",
            "String to TranslationTable conversion encountered errors",
        )


@cache
def parse_translations(text: str) -> Table:
    """Equal texts give the same object. Raises TranslationError at the first bad line."""
    if len(text) > SIZE_LIMIT:
        raise TranslationError(f"A table may have {SIZE_LIMIT} characters.", text)
    text = text.lstrip(_BLANKS)
    directive = REPLACE
    if text.startswith("#"):
        rest = text[1:].lstrip(_IDENTIFIER)
        word, text = text.removesuffix(rest), rest
        directive = word if word in (OVERRIDE, AUGMENT) else REPLACE  # in Xt, any other word too
    productions, events_left = [], EVENT_LIMIT
    for line in text.split("\n"):
        if line.strip(_BLANKS):
            productions.append(_LineParser(line, events_left).parse())
            events_left -= len(productions[-1].patterns)
    return Table(tuple(productions), directive)


class _LineParser:
    """Reads one line of a table, which may still have `events_left` events."""

    def __init__(self, text: str, events_left: int) -> None:
        self._events_left = events_left
        self._text = text.lstrip(_BLANKS).removesuffix("\r")
        self._at = 0
        self._patterns: list[Pattern] = []
        self._fires_at = 0
        self._loops_to: int | None = None

    def parse(self) -> Production:
        return self._plain_key_line() or self._any_line()

    def _plain_key_line(self) -> Production | None:
        """A short cut for lines such as "Ctrl<Key>q: Quit()", since a start reads a hundred."""
        end = self._text.find(">") + 1
        head, colon = _known_heads.get(self._text[:end]), self._text.find(":", end)
        key = self._text[end:colon]
        if not (
            head and head.type in KEY_EVENTS and colon > 0 and key.isalnum() and self._events_left
        ):
            return None
        pattern, self._at = Pattern(head.type, self._keysym(key), *head[2:]), colon + 1
        return Production((pattern,), self._calls(), self._text[:colon].strip(), 0)

    def _any_line(self) -> Production:
        while True:
            if self._take('"'):
                self._key_string()
            else:
                self._event()
            self._span(_BLANKS)
            if not self._take(","):
                break
            self._span(_BLANKS)
            if not self._peek():
                raise self._error("Missing ':'after event sequence.")
        left = self._text[: self._at].strip()
        if not self._take(":"):
            raise self._error("',' or ':' expected while parsing event sequence.")
        calls = self._calls()
        return Production(tuple(self._patterns), calls, left, self._fires_at, self._loops_to)

    def _calls(self) -> tuple[Call, ...]:
        rest = self._text[self._at :].lstrip(_BLANKS)
        if rest not in _known_calls:
            self._at, calls = len(self._text) - len(rest), []
            while self._peek():
                calls.append(self._call())
                self._span(_BLANKS)
            _known_calls[rest] = tuple(calls)
        return _known_calls[rest]

    def _error(self, cause: str, culprit: str = "") -> TranslationError:
        return TranslationError(cause, self._text, culprit)

    def _peek(self, ahead: int = 0) -> str:
        return self._text[self._at + ahead : self._at + ahead + 1]

    def _next(self) -> str:
        character = self._peek()
        self._at += len(character)
        return character

    def _take(self, signs: str) -> bool:
        is_next = self._text.startswith(signs, self._at)
        self._at += is_next * len(signs)
        return is_next

    def _span(self, characters: str, are_wanted: bool = True) -> str:
        """Take the longest run of these characters, or else of all others."""
        text = self._text
        start = end = self._at
        while end < len(text) and (text[end] in characters) == are_wanted:
            end += 1
        self._at = end
        return text[start:end]

    def _until(self, stops: str) -> str:
        return self._span(stops, are_wanted=False)

    def _append(self, *patterns: Pattern) -> None:
        self._patterns += patterns
        if len(self._patterns) > self._events_left:
            raise self._error(f"A table may have {EVENT_LIMIT} events.")
        self._fires_at = len(self._patterns) - 1
        self._loops_to = None

    def _key_string(self) -> None:
        start = len(self._patterns)
        while self._peek() not in ('"', ""):
            pattern = Pattern(X.KeyPress, is_exact=True)
            if self._peek() in "^$":
                pattern = self._with_modifier(pattern, self._next())
            self._take("\\")
            self._append(pattern._replace(detail=self._keysym(self._next())))
        if not self._take('"') or len(self._patterns) == start:
            raise self._error("Missing '\"'.")

    def _event(self) -> None:
        pattern = self._head()
        count, or_more = self._repeat_count()
        if pattern.detail is None:
            pattern = Pattern(pattern.type, self._detail(pattern.type), *pattern[2:])
        if pattern.type == X.ButtonRelease:
            pattern = _as_button_event(pattern, X.ButtonRelease)
        self._repeat(pattern, count, or_more)

    def _head(self) -> Pattern:
        """Read an event's modifiers and its type."""
        end = self._text.find(">", self._at) + 1
        head = self._text[self._at : end]
        if head not in _known_heads:
            pattern = self._modifiers()
            if not self._take("<"):
                raise self._error("Missing '<' while parsing event type.")
            _known_heads[head] = self._with_type(pattern, self._span(_ALPHANUMERIC))
        self._at = end
        return _known_heads[head]

    def _modifiers(self) -> Pattern:
        pattern = Pattern(0)
        start = self._at
        word = self._span(_IDENTIFIER)
        if word in ("None", "Any"):
            self._span(_BLANKS)
            is_any = word == "Any"
            return (
                Pattern(0, modifiers=X.AnyModifier) if is_any else Pattern(0, mask=_EVERY_MODIFIER)
            )
        self._at = start
        prefix = self._span("!:" + _BLANKS)
        while self._peek() != "<":
            is_down = not self._take("~")
            is_keysym = self._take("@")
            name = self._next() if self._peek() in ("^", "$") else self._span(_IDENTIFIER)
            if not name:
                raise self._error("Modifier or '<' expected")
            if is_keysym:
                keys = (*pattern.modifier_keys, ((self._keysym(name),), is_down))
                pattern = pattern._replace(modifier_keys=keys)
            else:
                pattern = self._with_modifier(pattern, name, is_down)
            if len(pattern.modifier_keys) > MODIFIER_LIMIT:
                raise self._error(f"An event may have {MODIFIER_LIMIT} modifiers.")
            self._span(_BLANKS)
        mask = _EVERY_MODIFIER if "!" in prefix else pattern.mask
        return pattern._replace(mask=mask, is_exact=":" in prefix)

    def _with_modifier(self, pattern: Pattern, name: str, is_down: bool = True) -> Pattern:
        if name in _MODIFIER_KEYS:
            pair = tuple(keysyms.from_name(f"{_MODIFIER_KEYS[name]}_{side}") for side in "LR")
            return pattern._replace(modifier_keys=(*pattern.modifier_keys, (pair, is_down)))
        if name not in _MODIFIER_BITS:
            raise self._error("Unknown modifier name:  ", name)
        bit = _MODIFIER_BITS[name]
        modifiers = pattern.modifiers | bit if is_down else pattern.modifiers & ~bit
        return pattern._replace(modifiers=modifiers, mask=pattern.mask | bit)

    def _with_type(self, pattern: Pattern, name: str) -> Pattern:
        if name in _EVENT_TYPES:
            pattern = pattern._replace(type=_EVENT_TYPES[name])
        elif name in _BUTTON_NAMES:
            code, button = _BUTTON_NAMES[name]
            pattern = pattern._replace(type=code, detail=button)
        elif name in _MODIFIED_NAMES:
            code, modifier = _MODIFIED_NAMES[name]
            pattern = self._with_modifier(pattern._replace(type=code), modifier)
        elif name == "BtnMotion":
            pattern = pattern._replace(type=X.MotionNotify, is_drag=True)
        else:
            raise self._error("Unknown event type :  ", name)
        if not self._take(">"):
            raise self._error("Missing '>' while parsing event type")
        return pattern

    def _at_repeat_count(self) -> bool:
        return self._peek() == "(" and "0" <= self._peek(1) <= "9"

    def _repeat_count(self) -> tuple[int, bool]:
        if not self._at_repeat_count():
            return 1, False
        self._next()
        digits = self._span(_DIGITS)
        if len(digits) > 3 or not 1 <= int(digits) <= REPEAT_LIMIT:
            raise self._error(
                "Repeat count too large." if digits.strip("0") else "Missing repeat count."
            )
        or_more = self._take("+")
        if not self._take(")"):
            raise self._error("Missing ')'.")
        return int(digits), or_more

    def _detail(self, event_type: int) -> int | str | None:
        details = EVENT_KINDS[event_type].details
        self._span(_BLANKS)
        if details is None or self._peek() in ("", ",", ":") or self._at_repeat_count():
            return None
        if details == KEYSYM and self._take("\\"):
            return self._keysym(self._next())
        word = self._next() + self._until(",:(" + _BLANKS)
        if details == KEYSYM:
            return self._keysym(word)
        if details == ATOM:
            if len(word) > _LONGEST_ATOM:
                raise self._error(f"The name of an atom may have {_LONGEST_ATOM} characters.")
            return word
        if event_type in BUTTON_EVENTS and word.isdecimal() and len(word) < 3:
            return int(word)
        if isinstance(details, dict) and word in details:
            return details[word]
        raise self._error("Unknown Detail Type:  ", word)

    def _keysym(self, name: str) -> int:
        if len(name) == 1:
            return keysyms.from_character(name)
        try:
            is_octal = name[:1] == "0" and name.isdecimal()
            keysym = int(name, 8 if is_octal else 0) if name[:1].isdigit() else 0
        except ValueError:
            keysym = 0
        keysym = keysym or keysyms.from_name(name)
        if not keysym:
            raise self._error("Unknown keysym name: ", name)
        return keysym

    def _repeat(self, pattern: Pattern, count: int, or_more: bool) -> None:
        """Spell out a count: a double click is down, up, and down again in time."""
        if count == 1 and not or_more:
            self._append(pattern)
            return
        if pattern.type not in (X.KeyRelease, X.ButtonRelease):
            count = max(count, 2)  # Xt reads (1+) as (2+), except for releases
        if pattern.type in KEY_EVENTS:
            down, up = (pattern._replace(type=code) for code in KEY_EVENTS)
        elif pattern.type in BUTTON_EVENTS:
            down, up = (
                pattern if code == pattern.type else _as_button_event(pattern, code)
                for code in BUTTON_EVENTS
            )
        else:
            self._append(*[pattern] * count)
            # Even without the plus, Xt goes round again, from the second event.
            self._loops_to = self._fires_at if or_more else self._fires_at - count + 2
            return
        again = down._replace(is_timed=True)
        if pattern.type == down.type:
            self._append(down, *[up, again] * (count - 1))
        else:
            self._append(down, up, *[again, up] * (count - 1))
        if or_more:
            self._loops_to = self._fires_at
            self._patterns.append(up if pattern.type == down.type else again)

    def _call(self) -> Call:
        name = self._span(_IDENTIFIER)
        if not self._take("("):
            raise self._error("Missing '(' while parsing action sequence")
        parameters = []
        self._span(_BLANKS)
        while self._peek() not in (")", ""):
            parameters.append(self._parameter())
            self._span(_BLANKS)
            self._take(",")
            self._span(_BLANKS)
        if not self._take(")"):
            raise self._error("Missing ')' while parsing action sequence")
        return Call(name, tuple(parameters))

    def _parameter(self) -> str:
        if not self._take('"'):
            return self._until(",)" + _BLANKS)
        characters = []
        while self._peek() not in ('"', ""):
            # A backslash escapes a quote, or the backslash before the closing one.
            if self._text.startswith(('\\"', '\\\\"'), self._at):
                self._next()
            characters.append(self._next())
        self._take('"')
        return "".join(characters)


def _as_button_event(pattern: Pattern, event_type: int) -> Pattern:
    """The pattern as a press or a release. X counts the button as down only in its release."""
    bit = button_mask(pattern.detail) if isinstance(pattern.detail, int) else 0
    is_held = event_type == X.ButtonRelease and pattern.mask
    modifiers = pattern.modifiers | bit if is_held else pattern.modifiers & ~bit
    return pattern._replace(type=event_type, modifiers=modifiers)
