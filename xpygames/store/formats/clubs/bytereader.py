"""Reads the fields of a binary replay in turn. All numbers are big-endian."""

from __future__ import annotations

from struct import Struct

from xpygames.sentences import sentence


class ByteReader:
    """A place in a file. Reading past `end` raises a ValueError that says where."""

    def __init__(self, data: bytes, at: int = 0, end: int | None = None) -> None:
        self._data = data
        self.at = at
        self._end = len(data) if end is None else end

    @property
    def is_at_end(self) -> bool:
        return self.at >= self._end

    def take(self, count: int) -> bytes:
        start = self.at
        self.at += count
        if self.at > self._end:
            raise self._overrun()
        return self._data[start : self.at]

    def _overrun(self) -> ValueError:
        if self._end < len(self._data):
            return ValueError(sentence("clubSectionShort", byte=self._end))
        return ValueError(sentence("clubCutShort", bytes=len(self._data)))

    def number(self, size: int = 1) -> int:
        return int.from_bytes(self.take(size))

    def signed(self, size: int) -> int:
        return int.from_bytes(self.take(size), signed=True)

    def pairs(self, count: int) -> list[tuple[int, int]]:
        data = self.take(2 * count)
        return list(zip(data[::2], data[1::2], strict=True))

    def fields(self, layout: Struct) -> tuple[int, ...]:
        """Unpack several numbers at once, which is far quicker than one by one."""
        return layout.unpack(self.take(layout.size))

    def counted(self, size: int = 1) -> bytes:
        """As many bytes as the number before them says."""
        return self.take(self.number(size))

    def until_zero(self) -> bytes:
        end = self._data.find(0, self.at, self._end)
        if end < 0:
            raise self._overrun()
        return self.take(end + 1 - self.at)[:-1]

    def section(self, size: int) -> ByteReader:
        """Pass over `size` bytes, and return a reader for just those."""
        self.take(size)
        return ByteReader(self._data, self.at - size, self.at)


def unknown_event(code: int, at: int) -> ValueError:
    return ValueError(sentence("clubUnknownEvent", byte=at, code=code))
