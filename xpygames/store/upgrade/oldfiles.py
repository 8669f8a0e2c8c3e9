"""Reading old files so that a bad file, or a bad entry in one, costs only itself."""

import errno
import os
import re
from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar

from xpygames.files import data_folder
from xpygames.messages import excerpt
from xpygames.sentences import sentence
from xpygames.store import StoreError
from xpygames.store.formats.documents import Document, field

T = TypeVar("T")

_PASSING_ERRORS = (errno.EIO, errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.ESTALE)


def old_path(*names: str) -> str:
    return os.path.join(data_folder(), *names)


def id_from(*facts: object) -> str:
    """Make an id that is the same in every try, so that no game is carried twice."""
    return sha256(ascii(facts).encode()).hexdigest()[:24]


def matching(pattern: str, value: object, name: str) -> str:
    if not (isinstance(value, str) and re.fullmatch(pattern, value, re.ASCII)):
        raise ValueError(sentence("impossibleValue", key=name, found=excerpt(repr(value))))
    return value


class OldFiles:
    """A reader that notes what it has to leave out."""

    def __init__(self) -> None:
        self.problems: list[str] = []

    def read(self, path: str, read: Callable[[str], T], is_due: bool = False) -> T | None:
        """Return None for a bad or missing file. Trouble that may pass raises StoreError."""
        try:
            return read(path)
        except StoreError as problem:
            code = getattr(problem.__cause__, "errno", 0)
            if code in _PASSING_ERRORS:
                raise
            if is_due or code not in (errno.ENOENT, errno.ENOTDIR):
                self.problems.append(str(problem))
        return None

    def parse(self, place: str, parse: Callable[[Any], T], data: Any) -> T | None:
        try:
            return parse(data)
        except KeyError as problem:
            self.problems.append(f"{place}: {sentence('keyMissing', key=problem)}")
        except (ValueError, TypeError) as problem:
            self.problems.append(f"{place}: {excerpt(str(problem))}")
        return None

    def entries(self, path: str, kind: str, member: str, parse: Callable[[Any], T]) -> list[T]:
        """Read the list that is a JSON file's data, or the `member` of its data."""

        def find_list(data: Any) -> list[Any]:
            return field(data, member, list) if member else field({"data": data}, "data", list)

        listed = self.read(path, Document(kind, 1, find_list, list).read) or []
        found = (self.parse(f"{path}, entry {n}", parse, each) for n, each in enumerate(listed, 1))
        return [each for each in found if each is not None]
