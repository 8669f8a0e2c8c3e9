"""Stored files: JSON that names its format and version."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from xpygames.messages import excerpt, warn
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
    ) -> None:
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
            files.write_atomically(self.path, self._encode(value))

    def discard(self) -> None:
        """Remove a file that has had its day, unless it is damaged or from a newer version."""
        with suppress(StoreError):
            if self.read() is not None:
                files.remove(self.path)

    def read_from(self, path: str) -> T:
        """Read a file of this format that the user named. It is never moved."""
        text = files.read_text(path, self._limit)
        import json  # slow to load, and often there is no file

        if sum(map(text.count, ",[{")) > VALUE_LIMIT:
            raise StoreError(f"{path}: too large: the limit is {VALUE_LIMIT:,} values")
        try:
            return self._unwrap(path, json.loads(text))
        except json.JSONDecodeError as problem:
            place, cause = f"{path}, line {problem.lineno}", f"bad JSON ({problem.msg})"
        except KeyError as problem:
            place, cause = path, f"{problem} is missing"
        except RecursionError:
            place, cause = path, "it is nested too deeply"
        except (ValueError, TypeError, IndexError, AttributeError, OverflowError) as problem:
            place, cause = path, str(problem)
        raise DamageError(f"{place}: not a valid {self._format} file: {excerpt(cause)}")

    def _unwrap(self, path: str, envelope: Any) -> T:
        if not isinstance(envelope, dict) or envelope.get("format") != self._format:
            raise ValueError(f'"format" is not "{self._format}"')
        version = whole_number(envelope, "version", 1)
        if version > self._version:
            raise StoreError(
                f"{path}: written by a newer xpygames (format version {excerpt(str(version))}, "
                f"this one reads {self._version}), so it is left alone"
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

    def _encode(self, value: T) -> bytes:
        import json

        envelope = {"format": self._format, "version": self._version, "data": self._dump(value)}
        data = json.dumps(envelope).encode() + b"\n"
        if len(data) > self._limit:
            raise StoreError(f"{self.path}: cannot write: the limit is {self._limit:,} bytes")
        return data


def field(holder: Any, name: str, kind: type[T]) -> T:
    """A member of a JSON object, of exactly this type: true is not a number."""
    if not isinstance(holder, dict):
        raise TypeError(f'an object with "{name}" is expected')
    value = holder[name]
    if type(value) is not kind:
        raise TypeError(f'"{name}" must be of type {kind.__name__}')
    return value


def whole_number(holder: Any, name: str, least: int = 0, most: int = 2**63 - 1) -> int:
    value = field(holder, name, int)
    if not least <= value <= most:
        raise ValueError(f'"{name}" must be from {least} to {most}, not {value}')
    return value
