"""For -explain: whether a line that matches nothing was meant for us, and what is wrong with it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from string import digits

from xpygames.messages import excerpt
from xpygames.sentences import SUFFIX
from xpygames.xt.application import Application
from xpygames.xt.inspect.inapplicable import why_inapplicable
from xpygames.xt.inspect.settings import Setting, owners_of
from xpygames.xt.options import Option
from xpygames.xt.sources import COMMAND_LINE
from xpygames.xt.xrm.database import LOOSE, TIGHT, Database, Entry

# In a shorter word, one changed letter mostly makes another word: "tip" is no typo for "top".
_LENGTH_FOR_ONE_TYPO, _LENGTH_FOR_TWO_TYPOS = 5, 10
# A line that names no program may be for another one. Only a long word that is one typo from a
# name of ours shows that it was meant for us.
_LENGTH_FOR_A_SURE_TYPO = 7


class Adviser:
    """Compares a line with the names of a program's widgets and resources, and suggests a fix."""

    def __init__(self, app: Application, options: list[Option], settings: list[Setting]) -> None:
        self._options = options
        self._app = app
        self._settings = settings
        self._widgets = list(dict.fromkeys(each.widget for each in settings if each.widget))
        self._program_names = {app.class_name, *(shell.name for shell in app.shells)}
        self._widget_names = {"?"}
        for each in settings:
            self._widget_names.update(*(level[:2] for level in each.levels))
            self._widget_names.update(each.resource.part or ())
        self._resource_names = _resource_names(settings)
        self._reached_by: dict[tuple[str, ...], list[Setting]] = {}

    def is_meant_for_us(self, entry: Entry) -> bool:
        """Whether a line that matches nothing was meant for this program."""
        *path, last = (part for _, part in entry.specifier)
        if entry.source in (COMMAND_LINE, self._app.sources.class_file):
            return True
        if path and path[0].lower() in {name.lower() for name in self._program_names}:
            return True
        if entry.specifier[0][0] == TIGHT:
            # Such as "quit.label", which lacks its star, or "xmnies*font", a typo for our name.
            first = path[0] if path else last
            known = (self._widget_names - {"Xft", "?"}) if path else self._resource_names
            return first in known or bool(_nearest(first, self._program_names))
        # A line for every program is ours if it names our widgets, or nearly one of our resources.
        if path:
            return all(
                part in self._widget_names
                or self._why_no_widget(part)
                or _is_sure_typo(part, self._widget_names)
                for part in path
            )
        own = {resource.name.lower() for resource in self._app.program.resources.values()}
        if last.lower().endswith(SUFFIX.lower()):
            return True
        return last.lower() in own or _is_sure_typo(last, self._resource_names)

    def advice(self, entry: Entry) -> str:
        """What is wrong with a line that matches nothing, such as "did you mean label?"."""
        *path, last = (part for _, part in entry.specifier)
        for part in path:
            if part not in self._widget_names and (reason := self._why_no_widget(part)):
                return reason
        words = [_nearest(part, self._widget_names) for part in path]
        if "" in words:
            return f"there is no widget {excerpt(path[words.index('')])}"
        bindings = [binding for binding, _ in entry.specifier]
        loosened = [LOOSE] * len(bindings)
        if words and words[0] in self._program_names:
            loosened[0] = bindings[0]
        for attempt in (bindings, loosened):  # as written, and then with a star for each dot
            there = self._reached(entry, attempt, words)
            classes = (each.widget.class_name for each in there if each.widget)
            parts = (each.resource.part[1] for each in there if each.resource.part)
            reasons = [why_inapplicable(last, name) for name in dict.fromkeys((*classes, *parts))]
            if any(reasons) and last not in _resource_names(there):
                return f"{last} cannot apply: {next(filter(None, reasons))}"
            if name := _resource_meant(last, entry.value, there):
                guess = entry._replace(specifier=tuple(zip(attempt, (*words, name), strict=True)))
                mended = [a for a, b in zip((*words, name), (*path, last), strict=True) if a != b]
                is_one_word = len(mended) == 1 and attempt is bindings
                return f"did you mean {mended[0] if is_one_word else guess.name}?"
        for option in self._options:
            resource = option.specifier[1:]
            if option.flag.lower() == f"-{last.lower()}" and resource.lower() not in (
                "",
                last.lower(),
            ):
                return f"that is an option; the resource of {option.flag} is {resource}"
        holders = _named(last, self._settings)
        elsewhere = f"; it belongs to {owners_of(holders)}" if holders else ""
        return f"no widget there has such a resource{elsewhere}"

    def _why_no_widget(self, name: str) -> str:
        return next(filter(None, (widget.why_no_child(name) for widget in self._widgets)), "")

    def _reached(self, entry: Entry, bindings: Sequence[str], path: Sequence[str]) -> list[Setting]:
        """The settings that a line with this path could reach, whatever its last word."""
        key = (*bindings, *path)
        if key not in self._reached_by:
            database = Database(
                entry._replace(specifier=tuple(zip(bindings, (*path, name), strict=True)))
                for name in {each.resource.name for each in self._settings}
            )
            self._reached_by[key] = [each for each in self._settings if each.matches(database)]
        return self._reached_by[key]


def _resource_names(settings: Iterable[Setting]) -> set[str]:
    return {name for each in settings for name in (each.resource.name, each.resource.class_name)}


def _resource_meant(word: str, value: str, settings: list[Setting]) -> str:
    """The resource among `settings` that `word` was meant to be, or else "".

    It must be one that takes effect. If more than the case differs, it must take the value too.
    """
    name = _nearest(word, _resource_names(settings))
    usable = [each for each in _named(name, settings) if not each.why_ignored()]
    if name.lower() != word.lower():
        is_xt_name = why_inapplicable(word)  # spelt right, though we lack that resource
        usable = [each for each in usable if not (is_xt_name or each.why_invalid(value))]
    return name if usable else ""


def _named(name: str, settings: list[Setting]) -> list[Setting]:
    return [each for each in settings if name in (each.resource.name, each.resource.class_name)]


def _is_sure_typo(word: str, known: set[str]) -> bool:
    return len(word) >= _LENGTH_FOR_A_SURE_TYPO and any(
        _is_within(word.lower(), name.lower(), 1) for name in known
    )


def _nearest(word: str, known: set[str]) -> str:
    """The known name that `word` is, or is a typo for, or else ""."""
    if word in known:
        return word
    # Of a name and its class, prefer the one that starts in the same case as the word.
    ordered = sorted(known, key=lambda name: (name[:1].isupper() != word[:1].isupper(), name))
    word = word.lower()
    most = (len(word) >= _LENGTH_FOR_ONE_TYPO) + (len(word) >= _LENGTH_FOR_TWO_TYPOS)
    for typos in range(most + 1):
        for name in ordered:
            is_other_number = word[-1:].isdigit() and typos and _stem(word) == _stem(name)
            if _is_within(word, name.lower(), typos) and not is_other_number:
                return name
    # Two letters swapped, or one doubled or left out, or a plural, are typos in a short word too.
    short = (name for name in ordered if max(len(name), len(word)) >= _LENGTH_FOR_ONE_TYPO - 1)
    close = (name for name in short if _is_within(word, name.lower(), 1))
    return next((n for n in close if set(word) <= set(n.lower()) or word == f"{n.lower()}s"), "")


def _stem(name: str) -> str:
    return name.lower().rstrip(digits)


def _is_within(one: str, other: str, typos: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped turn one word into the other."""
    if abs(len(one) - len(other)) > typos or not typos:
        return one == other
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[:2][::-1]:
        rests.append((one[2:], other[2:]))
    return any(_is_within(*rest, typos - 1) for rest in rests)
