"""The fewest moves in which each box of xcubes was solved."""

from typing import Any, NamedTuple

from xpygames.messages import printable
from xpygames.rules.cubes import LARGEST_SIDE, Box
from xpygames.sentences import sentence
from xpygames.store import files
from xpygames.store.documents import Document, field, whole_number

LONGEST_HOLDER = 64


class CubeRecord(NamedTuple):
    """The shortest solution of one box, and who played it."""

    moves: int
    holder: str
    """Any text: pass it through messages.printable to show it."""


Records = dict[Box, CubeRecord]


def cube_record(box: Box) -> CubeRecord | None:
    return _read().get(_shape(box))


def offer_cube_record(box: Box, moves: int, holder: str) -> bool:
    """True if it is a new record. In a tie the earlier one stays."""
    if moves < 1:  # a box of one place is solved without being played
        return False
    with files.locked():
        standing = cube_record(box)
        if standing and standing.moves <= moves:
            return False
        record = CubeRecord(moves, holder[:LONGEST_HOLDER])
        _DOCUMENT.update(lambda records: {**(records or {}), _shape(box): record})
    return True


def all_cube_records() -> list[tuple[Box, CubeRecord]]:
    """The smallest box first."""
    return sorted(_read().items(), key=lambda item: (item[0].size, item[0]))


def cube_records_table() -> str:
    lines = [
        f"{box}  {moves:7} {'move ' if moves == 1 else 'moves'}  {printable(holder)}".rstrip()
        for box, (moves, holder) in all_cube_records()
    ]
    return "\n".join(lines) or "No records yet."


def _read() -> Records:
    return _DOCUMENT.read() or {}


def _shape(box: Box) -> Box:
    return Box(*sorted(box, reverse=True))


def _parse(data: Any) -> Records:
    records: Records = {}
    for entry in field(data, "records", list):
        box = _shape(Box(*(whole_number(entry, axis, 1, LARGEST_SIDE) for axis in Box._fields)))
        if box in records:
            raise ValueError(sentence("boxTwice", box=box))
        holder = field(entry, "holder", str)[:LONGEST_HOLDER]
        records[box] = CubeRecord(whole_number(entry, "moves", 1), holder)
    return records


def _dump(records: Records) -> Any:
    return {"records": [box._asdict() | record._asdict() for box, record in records.items()]}


_DOCUMENT = Document("cubes/records.json", "cube records", 1, _parse, _dump)
