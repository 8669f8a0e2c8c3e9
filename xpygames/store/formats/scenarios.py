"""The scenario files of xsupermine, the folder that holds them, and its mines.txt."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from xpygames.files import expand_home
from xpygames.messages import excerpt, printable
from xpygames.rules.supermine import LIMITS, Round, Scenario
from xpygames.rules.text.remarks import is_title, without_comment
from xpygames.sentences import sentence
from xpygames.store.files import (
    StoreError,
    data_folder,
    make_folder,
    read_text,
    trying_to,
    write_atomically,
)

BUILT_IN = {"easy": Scenario(1, 10, 180, 0), "super": Scenario(2, 40, 360, 1)}

_LARGEST_FILE = 64 * 1024
_LONGEST_ID = 64
_SUFFIX = ".txt"
_MINES_ID = "mines"
_MINE_LINE = re.compile(r"([0-9]{1,2},[0-9]{1,2},[01])?")
_WHOLE_NUMBER = re.compile(r"([+-]?)0*([0-9]{1,9})")


def read_scenario(path: str) -> Scenario:
    lines = read_text(path, _LARGEST_FILE).splitlines()
    cells = (without_comment(line).strip().strip(' \t,;"') for line in lines)
    filled = list(filter(None, cells))
    # Among four lines, words are a wrong value and no title.
    for end in (0, -1):
        while len(filled) > len(Scenario._fields) and is_title(filled[end]):
            del filled[end]
    if len(filled) != len(Scenario._fields):
        raise StoreError(sentence("badScenario", path=path, count=len(filled)))
    try:
        return parse_values(filled)
    except StoreError as problem:
        raise StoreError(f"{path}: {problem}") from None


def parse_values(texts: Sequence[str]) -> Scenario:
    """Make a scenario from the texts of the level, the mines, the seconds and the super mine."""
    level = _value(sentence("levelValue"), texts[0], sorted(LIMITS))
    limits = LIMITS[level]
    return Scenario(
        level,
        _value(sentence("minesValue"), texts[1], limits.mines, level),
        _value(sentence("secondsValue"), texts[2], limits.seconds, level),
        _value(sentence("superMineValue"), texts[3], limits.super_mines, level),
    )


def _value(name: str, text: str, allowed: Sequence[int], level: int | None = None) -> int:
    found = _WHOLE_NUMBER.fullmatch(text.strip())
    if found and (number := int(found[1] + found[2])) in allowed:
        return number
    if len(allowed) > 2:
        wanted = sentence("numberRange", least=allowed[0], most=allowed[-1])
    else:
        wanted = str(allowed[0])
        if len(allowed) == 2:
            wanted = sentence("eitherNumber", first=allowed[0], second=allowed[1])
    values = {"found": printable(excerpt(text.strip())), "field": name, "wanted": wanted}
    if level is None:
        raise StoreError(sentence("badValue", **values))
    raise StoreError(sentence("badValueAtLevel", level=level, **values))


def plain_id(text: str) -> str:
    """Find the ID that a user means by `text`, which may be a file's name."""
    name = _without_suffix(text)
    if fault := _fault_of_id(name):
        raise StoreError(sentence("badId", id=printable(excerpt(name)), fault=fault))
    return name


def _without_suffix(name: str) -> str:
    """Cut off every .txt: editors that hide the suffix make names such as "a.txt.txt"."""
    while (name := name.strip()).lower().endswith(_SUFFIX):
        name = name[: -len(_SUFFIX)]
    return name


def _fault_of_id(name: str) -> str:
    if not 0 < len(name) <= _LONGEST_ID:
        return sentence("idLength", most=_LONGEST_ID)
    if name.startswith(".") or "/" in name or "\\" in name or not name.isprintable():
        return sentence("idNotPlain")
    # Some file systems ignore case.
    if name.casefold() == _MINES_ID:
        return sentence("idReserved", name=_MINES_ID, suffix=_SUFFIX)
    return ""


class ScenarioFolder:
    """The scenarios by ID. A file goes before the built-in scenario of the same name."""

    def __init__(self, path: str = "") -> None:
        self._chosen_path = expand_home(path)

    @property
    def path(self) -> str:
        if self._chosen_path:
            return self._chosen_path
        return "medialab" if os.path.isdir("medialab") else os.path.join(data_folder(), "scenarios")

    def _files(self) -> dict[str, str]:
        try:
            # Of files with one ID, the last one counts: that with the plainest name.
            names = sorted(os.listdir(self.path), key=lambda name: (-len(name), name))
        except (OSError, ValueError):
            return {}  # the built-in scenarios need no folder
        return {
            stem: os.path.join(self.path, name)
            for name in names
            if name.lower().endswith(_SUFFIX) and not _fault_of_id(stem := _without_suffix(name))
        }

    def ids(self) -> list[str]:
        return [*BUILT_IN, *sorted(self._files().keys() - BUILT_IN.keys(), key=_natural_order)]

    def has(self, name: str) -> bool:
        """Tell whether the ID is taken, if only in another case on a disk that ignores case."""
        return name in self.ids() or os.path.lexists(self._path_of(name))

    def load(self, text: str) -> Scenario:
        name = plain_id(text)
        if path := self._files().get(name):
            return read_scenario(path)
        return BUILT_IN.get(name) or read_scenario(self._path_of(name))

    def load_id_or_path(self, text: str) -> Scenario:
        if "/" in text or (text not in self.ids() and os.path.isfile(text)):
            return read_scenario(expand_home(text))
        return self.load(text)

    def save(self, text: str, scenario: Scenario) -> None:
        name = plain_id(text)
        path = self._files().get(name) or self._path_of(name)
        self._write(path, [str(value) for value in scenario])

    def save_mines(self, game: Round) -> None:
        """Write the round's mines to mines.txt, unless that holds anything but an earlier deal."""
        path = self._path_of(_MINES_ID)
        if os.path.isfile(path) and not os.path.islink(path) and not _is_deal(path):
            raise StoreError(sentence("notADeal", path=path))
        places = [(*game.grid.place_of(m), int(m == game.super_mine)) for m in sorted(game.mines)]
        self._write(path, [",".join(map(str, place)) for place in places])

    def _path_of(self, name: str) -> str:
        return os.path.join(self.path, name + _SUFFIX)

    def _write(self, path: str, lines: list[str]) -> None:
        # The folder may be part of a project that somebody else wrote.
        if os.path.islink(path):
            raise StoreError(sentence("symbolicLink", path=path))
        with trying_to("make the folder", self.path):
            make_folder(self.path)
        write_atomically(path, "".join(f"{line}\n" for line in lines).encode())


def _is_deal(path: str) -> bool:
    lines = read_text(path, _LARGEST_FILE).splitlines()
    return all(_MINE_LINE.fullmatch(line.replace(" ", "")) for line in lines)


def _natural_order(name: str) -> tuple[str, str]:
    """Make a key that sorts SCENARIO-2 before SCENARIO-10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(_LONGEST_ID), name.casefold()), name
