"""Pixels as three planes of colour."""

from __future__ import annotations

from typing import NamedTuple

from xpygames.pixels import Area, Planes, cut


class Picture(NamedTuple):
    """Red, green and blue, each with a byte a pixel, row after row."""

    planes: Planes
    width: int

    @property
    def height(self) -> int:
        return len(self.planes[0]) // self.width

    def cut(self, box: Area) -> Picture:
        red, green, blue = (cut(plane, self.width, box) for plane in self.planes)
        return Picture((red, green, blue), box.width)

    def grey(self) -> bytes:
        red, green, blue = self.planes
        return mean(mean(red, blue), green)

    def blurred(self) -> Picture:
        """Each pixel mixed with three neighbours, which makes a stipple one flat colour."""
        pairs = (mean(plane, plane[1:] + plane[-2:-1]) for plane in self.planes)
        step = self.width
        red, green, blue = (mean(each, each[step:] + each[-2 * step : -step]) for each in pairs)
        return Picture((red, green, blue), self.width)


def transposed(plane: bytes, width: int) -> bytes:
    return b"".join([plane[x::width] for x in range(width)])


def mean(first: bytes, second: bytes) -> bytes:
    """Take the mean of each pair of bytes, all at once."""
    one, other = int.from_bytes(first), int.from_bytes(second)
    halves = ((one ^ other) & int.from_bytes(b"\xfe" * len(first))) >> 1
    return ((one & other) + halves).to_bytes(len(first))


def bits_from(plane: bytes, least: int) -> int:
    """The set of pixels that reach a value, as an int with bit y * width + x for each."""
    return int(plane[::-1].translate(b"0" * least + b"1" * (256 - least)), 2)


def digits_of(bits: int, count: int) -> bytes:
    """Such a set as a b"0" or b"1" for each of `count` pixels."""
    return f"{bits:0{count}b}".encode()[::-1][:count]
