"""The general reader on pictures in made-up themes: right, or unsure, but never wrong."""

import random
from itertools import chain

import pytest

from tests.support.paintedfield import FACES, Theme, cell_box, paint, random_theme
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import Level, Rules, Sweep
from xpygames.sight.fieldreader import FieldReader, UnsureError
from xpygames.sight.lattice import find_lattice
from xpygames.sight.looks import look_of
from xpygames.sight.picture import Picture
from xpygames.solvers.search import finish

SIGNS = "012345678*HF?!"
EVERY_NUMBER = ["............", ".***.***.***", ".*.*.*.*.*.*", ".***.**..*.*", "............"]
EVERY_NUMBER += [".***........", ".*.*........", "............"]


def picture_of(rows):
    data = bytes(chain.from_iterable(chain.from_iterable(rows)))
    return Picture((data[::3], data[1::3], data[2::3]), len(rows[0]))


def read(rows):
    """The signs, a string for each row."""
    picture = picture_of(rows)
    lattice = find_lattice(picture)
    if not lattice:
        raise LookupError("no field")
    grid = lattice.grid
    tiles = [b"".join(picture.cut(lattice.tile_box(cell)).planes) for cell in range(grid.size)]
    size = lattice.width * lattice.height

    def look(tile):
        planes = tile[:size], tile[size:-size], tile[-size:]
        return look_of(Picture(planes, lattice.width), lattice.inside)

    return as_signs(grid, finish(FieldReader(grid, look).read(tiles)))


def as_signs(grid, shown):
    text = "".join(SIGNS[value] for value in shown)
    return [text[at : at + grid.columns] for at in range(0, grid.size, grid.columns)]


def all_open(board):
    """The signs of a field whose safe cells are all open. In `board`, * is a mine."""
    grid, text = Grid(len(board), len(board[0])), "".join(board)
    mines = {cell for cell, sign in enumerate(text) if sign == "*"}
    cells = range(grid.size)
    return as_signs(grid, [10 if c in mines else grid.count_around(c, mines) for c in cells])


def without_blank_rim(signs):
    """With no lines between open cells, nothing shows that a blank last row is one of the field."""
    for _ in range(4):
        signs = ["".join(column) for column in zip(*signs[::-1], strict=True)]
        while set(signs[0]) == {"0"}:
            del signs[0]
    return signs


def random_position(seed):
    """From untouched to nearly won, with flags on some mines."""
    chance = random.Random(seed)
    grid = Grid(chance.randint(6, 10), chance.randint(7, 14))
    mines = frozenset(chance.sample(range(grid.size), grid.size // chance.choice((4, 5, 7))))
    game = Sweep(Level(grid, len(mines)), Rules(), Board(grid, mines))
    safe = grid.cells_except(mines)
    for cell in chance.sample(safe, len(safe) * chance.choice((0, 1, 3, 6)) // 10):
        if not game.is_open(cell):
            game.open(cell)
    flagged = chance.sample(sorted(mines), chance.choice((0, 2, len(mines) // 2)))
    return as_signs(grid, [11 if cell in flagged else each for cell, each in enumerate(game.shown)])


@pytest.mark.slow
def test_positions_in_random_themes_are_read_rightly_or_now_and_then_refused():
    refused = []
    for seed in range(40):
        signs, theme = random_position(seed), random_theme(seed)
        trim = list if theme.has_open_lines else without_blank_rim
        try:
            assert trim(read(paint(theme, signs))) == trim(signs), seed
        except (UnsureError, LookupError):
            refused.append(seed)
    assert len(refused) <= 2, refused


@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize("pitch", [16, 40])
@pytest.mark.slow
def test_every_digit(face, pitch):
    signs = all_open(EVERY_NUMBER)
    assert set("".join(signs)) == set("012345678H")
    assert read(paint(Theme(pitch=pitch, face=face), signs)) == signs


@pytest.mark.parametrize("face", FACES)
def test_the_letter_f_is_a_flag(face):
    signs = all_open(EVERY_NUMBER)
    signs[1] = signs[1].replace("H", "F")
    assert read(paint(Theme(face=face), [row.replace("F", "f") for row in signs])) == signs


@pytest.mark.parametrize("sign", ["4", "x", "w", "%"])
def test_a_tile_that_breaks_the_rules_or_is_no_digit_is_named(sign):
    signs = all_open(["*.....", "......", "......", "....*.", "......", "*....."])
    signs[2] = signs[2][:3] + sign + signs[2][4:]
    with pytest.raises(UnsureError) as doubt:
        read(paint(Theme(), signs))
    assert divmod(doubt.value.cell, 6) == (2, 3)


def test_a_flag_that_held_up_an_opening_does_not_cut_the_field_short():
    board = ["......*....*..", "." * 14, "." * 14, "..*...........", "." * 14, ".*....*.....*."]
    signs = [row[:7] + "H" * 7 for row in all_open(board)]
    signs = [row if at in (2, 3) else row[:6] + "H" * 8 for at, row in enumerate(signs)]
    signs[2:4] = [row[:7] + "F" + row[8:] for row in signs[2:4]]
    dark = (20, 20, 20)
    theme = Theme(pitch=32, gap=4, bevel=0, window=dark, lines=dark, opened=dark)
    theme = theme._replace(covered=(90, 90, 110), inks=((235, 235, 235),) * 8)
    assert find_lattice(picture_of(paint(theme, signs))).grid == Grid(6, 14)


def test_each_centre_is_that_of_a_cell():
    for seed in range(10):
        theme = random_theme(seed)
        lattice = find_lattice(picture_of(paint(theme, ["H" * 30] * 4)))
        for cell in range(120):
            x, y, width, height = cell_box(theme, *divmod(cell, 30))
            assert lattice.centre(cell) == pytest.approx((x + width / 2, y + height / 2), abs=2)


def test_stripes_noise_and_a_plain_window_are_no_field():
    chance = random.Random(1)
    patterns = (lambda x, y: 200, lambda x, y: x // 20 % 2 * 99, lambda x, y: chance.randrange(256))
    for level in patterns:
        rows = [[(level(x, y),) * 3 for x in range(200)] for y in range(200)]
        assert find_lattice(picture_of(rows)) is None
