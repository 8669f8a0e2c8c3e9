"""Stored files: JSON that names its format and version."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from xpygames.messages import excerpt, warn
from xpygames.sentences import sentence
from xpygames.store import files
from xpygames.store.files import StoreError

T = TypeVar("T")

SIZE_LIMIT = 8 * 2**20
VALUE_LIMIT = 1_000_000
"""Each takes up to 200 bytes of memory, however short it is in the file."""


class DamageError(StoreError):
    """The file can be read, but is not what it should be."""


class Document(Generic[T]):
    """One format. `parse` raises ValueError, KeyError or TypeError on damage."""

    def __init__(
        self,
        kind: str,
        version: int,
        parse: Callable[[Any], T],
        dump: Callable[[T], Any],
        limit: int = SIZE_LIMIT,
    ) -> None:
        self.kind = kind
        self.limit = limit
        self._format = f"xpygames {kind}"
        self._version = version
        self._parse = parse
        self._dump = dump

    def read(self, path: str) -> T:
        return self.decode(files.read_text(path, self.limit), path)

    def decode(self, text: str, place: str) -> T:
        """Read the text of a file. `place` names it in a complaint."""
        if sum(map(text.count, ",[{")) > VALUE_LIMIT:
            raise StoreError(sentence("tooManyValues", path=place, most=f"{VALUE_LIMIT:,}"))
        try:
            return self.unwrap(json.loads(text), place)
        except json.JSONDecodeError as problem:
            line = sentence("lineOfFile", path=place, line=problem.lineno)
            raise self._damage(line, sentence("badJson", detail=problem.msg)) from None
        except RecursionError:
            raise self._damage(place, sentence("nestedTooDeeply")) from None
        except ValueError as problem:
            raise self._damage(place, str(problem)) from None

    def unwrap(self, envelope: Any, place: str) -> T:
        """Check the format and the version of a JSON object, and read its data."""
        try:
            if not isinstance(envelope, dict) or envelope.get("format") != self._format:
                raise ValueError(sentence("wrongFormat", format=self._format))
            if (version := whole_number(envelope, "version", 1)) > self._version:
                found = excerpt(str(version))
                raise StoreError(
                    sentence("newerFormat", path=place, found=found, version=self._version)
                )
            return self._parse(envelope["data"])
        except KeyError as problem:
            raise self._damage(place, sentence("keyMissing", key=problem)) from None
        except (ValueError, TypeError, IndexError, AttributeError, OverflowError) as problem:
            raise self._damage(place, str(problem)) from None

    def _damage(self, place: str, cause: str) -> DamageError:
        fault = excerpt(cause)
        return DamageError(sentence("damaged", place=place, format=self._format, fault=fault))

    def wrap(self, value: T) -> dict[str, Any]:
        return {"format": self._format, "version": self._version, "data": self._dump(value)}

    def encode(self, value: T) -> bytes:
        data = json.dumps(self.wrap(value)).encode() + b"\n"
        if len(data) > self.limit:
            raise StoreError(sentence("tooLargeToWrite", path=self.kind, most=f"{self.limit:,}"))
        return data


@contextmanager
def setting_aside_damage(path: str) -> Iterator[None]:
    """Rename one of our own files, with a warning, if the block finds it damaged."""
    try:
        yield
    except DamageError as damage:
        try:
            name = os.path.basename(files.set_aside(path))
        except StoreError as problem:
            raise StoreError(f"{damage}; {problem}") from problem
        warn(sentence("setAside", damage=damage, name=name))


def field(holder: Any, name: str, kind: type[T]) -> T:
    """Get a member of a JSON object, of exactly this type: true is not a number."""
    if not isinstance(holder, dict):
        raise TypeError(sentence("objectExpected", key=name))
    value = holder[name]
    if type(value) is not kind:
        raise TypeError(sentence("wrongType", key=name, type=kind.__name__))
    return value


def whole_number(holder: Any, name: str, least: int = 0, most: int = 2**63 - 1) -> int:
    value = field(holder, name, int)
    if not least <= value <= most:
        raise ValueError(sentence("outOfRange", key=name, least=least, most=most, found=value))
    return value
