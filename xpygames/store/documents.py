"""Stored files: JSON that names its format and version."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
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
    """One file. `parse` raises ValueError, KeyError or TypeError on damage."""

    def __init__(
        self,
        relative_path: str,
        kind: str,
        version: int,
        parse: Callable[[Any], T],
        dump: Callable[[T], Any],
        limit: int = SIZE_LIMIT,
        version_for: Callable[[T], int] | None = None,
    ) -> None:
        """`version_for` gives the oldest version that holds a value, for older releases' sake."""
        self._version_for = version_for or (lambda value: version)
        self._relative_path = relative_path
        self._format = f"xpygames {kind}"
        self._version = version
        self._parse = parse
        self._dump = dump
        self._limit = limit

    @property
    def path(self) -> str:
        return os.path.join(files.data_folder(), self._relative_path)

    def read(self) -> T | None:
        """None if the file is absent, or damaged and now set aside."""
        try:
            return self._read_if_present()
        except DamageError as damage:
            try:
                return self._read_or_set_aside()
            except StoreError as problem:
                raise StoreError(f"{damage}; {problem}") from problem

    def update(self, change: Callable[[T | None], T]) -> T:
        """Read, change and write, while other programs wait."""
        with files.locked():
            value = change(self.read())
            self.write(value)
        return value

    def write(self, value: T) -> None:
        """Replace the file unread. This is only for one that is known to be ours."""
        with files.locked():
            files.remove_leftovers(os.path.dirname(self.path))
            files.write_atomically(self.path, self.encode(value))

    def discard(self) -> None:
        """Remove a file that has had its day, unless it is damaged or from a newer version."""
        with suppress(StoreError):
            if self.read() is not None:
                files.remove(self.path)

    def read_from(self, path: str) -> T:
        """Read a file of this format that the user named. It is never moved."""
        return self.decode(files.read_text(path, self._limit), path)

    def decode(self, text: str, path: str) -> T:
        """`path` names the text in a complaint."""
        import json  # slow to load, and often there is no file

        if sum(map(text.count, ",[{")) > VALUE_LIMIT:
            raise StoreError(sentence("tooManyValues", path=path, most=f"{VALUE_LIMIT:,}"))
        try:
            return self._unwrap(path, json.loads(text))
        except json.JSONDecodeError as problem:
            place, cause = (
                sentence("lineOfFile", path=path, line=problem.lineno),
                sentence("badJson", detail=problem.msg),
            )
        except KeyError as problem:
            place, cause = path, sentence("keyMissing", key=problem)
        except RecursionError:
            place, cause = path, sentence("nestedTooDeeply")
        except (ValueError, TypeError, IndexError, AttributeError, OverflowError) as problem:
            place, cause = path, str(problem)
        raise DamageError(
            sentence("damaged", place=place, format=self._format, fault=excerpt(cause))
        )

    def _unwrap(self, path: str, envelope: Any) -> T:
        if not isinstance(envelope, dict) or envelope.get("format") != self._format:
            raise ValueError(sentence("wrongFormat", format=self._format))
        version = whole_number(envelope, "version", 1)
        if version > self._version:
            raise StoreError(
                sentence(
                    "newerFormat", path=path, found=excerpt(str(version)), version=self._version
                )
            )
        return self._parse(envelope["data"])

    def _read_if_present(self) -> T | None:
        try:
            return self.read_from(self.path)
        except StoreError as problem:
            if isinstance(problem.__cause__, FileNotFoundError):
                return None
            raise

    def _read_or_set_aside(self) -> T | None:
        with files.locked():
            try:
                return self._read_if_present()  # another program may have replaced it by now
            except DamageError as damage:
                warn(f"{damage}; set aside as {os.path.basename(files.set_aside(self.path))}")
                return None

    def encode(self, value: T) -> bytes:
        import json

        version = self._version_for(value)
        envelope = {"format": self._format, "version": version, "data": self._dump(value)}
        data = json.dumps(envelope).encode() + b"\n"
        if len(data) > self._limit:
            raise StoreError(sentence("tooLargeToWrite", path=self.path, most=f"{self._limit:,}"))
        return data


def field(holder: Any, name: str, kind: type[T]) -> T:
    """A member of a JSON object, of exactly this type: true is not a number."""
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
