"""MBF, the binary format in which minesweeper clubs trade boards."""

from xpygames.rules.board import Board
from xpygames.rules.grid import SMALLEST_SIDE, Grid
from xpygames.sentences import sentence

LARGEST_MBF_SIDE = 255
_MBF_HEADER = 4


def format_mbf(board: Board) -> bytes:
    rows, columns = board.grid
    places = (bytes((mine % columns, mine // columns)) for mine in sorted(board.mines))
    return bytes((columns, rows)) + len(board.mines).to_bytes(2, "big") + b"".join(places)


def parse_mbf(data: bytes) -> Board:
    if len(data) < _MBF_HEADER:
        raise ValueError(sentence("mbfHeader", bytes=_MBF_HEADER))
    columns, rows, count = data[0], data[1], int.from_bytes(data[2:_MBF_HEADER], "big")
    if min(columns, rows) < SMALLEST_SIDE:
        raise ValueError(
            sentence(
                "mbfSides", least=SMALLEST_SIDE, most=LARGEST_MBF_SIDE, columns=columns, rows=rows
            )
        )
    if len(data) != (size := _MBF_HEADER + 2 * count):
        raise ValueError(sentence("mbfLength", mines=count, wanted=size, found=len(data)))
    mines: set[int] = set()
    for at in range(_MBF_HEADER, size, 2):
        x, y = data[at : at + 2]
        if x >= columns or y >= rows:
            raise ValueError(
                sentence("mbfMineOutside", byte=at, x=x, y=y, columns=columns, rows=rows)
            )
        if y * columns + x in mines:
            raise ValueError(sentence("mbfMineTwice", byte=at, x=x, y=y))
        mines.add(y * columns + x)
    return Board(Grid(rows, columns), frozenset(mines))
