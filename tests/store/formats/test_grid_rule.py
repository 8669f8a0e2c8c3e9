"""Whatever is added to a clean grid, the result is that grid or a refusal that names a line."""

import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support.mutation import examples
from xpygames.rules.text.boardtext import read_mines
from xpygames.rules.text.positiontext import read_position
from xpygames.solvers import Position

TITLES = ["My game", "Where next?", "Level 2, saved 2026-01-31", "# by hand", "// try", "Have fun"]
NOTES = ["{}  <- edge", "{} first row", "{}<-here", "row 3: {}", "top {} row", "{} # see this"]


@st.composite
def spoilt_grids(draw, signs):
    """Draw a clean grid, the same with notes, typos, an indent and titles, and if it has a typo."""
    width = draw(st.integers(2, 9))
    row = st.lists(st.sampled_from(signs), min_size=width, max_size=width)
    rows = draw(st.lists(row, min_size=2, max_size=5))
    clean = "\n".join(map("".join, rows))
    at = draw(st.sampled_from([0, -1, 1]))
    typos = draw(st.sets(st.integers(0, width - 1), max_size=width // 2))
    for column in typos:
        rows[at][column] = draw(st.sampled_from("lIqZ"))
    lines = list(map(draw(st.sampled_from(["", " ", ","])).join, rows))
    notes = [note for note in NOTES if len(typos) < 2 or note.startswith("{}")]
    lines[at] = draw(st.sampled_from(["{}", *notes])).format(lines[at])
    indent = draw(st.sampled_from(["", " ", "  ", "    ", "\t"]))
    above, below = (draw(st.lists(st.sampled_from(TITLES), max_size=1)) for _ in range(2))
    return clean, "\n".join([*above, *(indent + line for line in lines), *below]), bool(typos)


@pytest.mark.parametrize(
    ("read", "signs"),
    [(read_position, "HHF012"), (read_position, "HH12"), (read_mines, "*.."), (read_mines, "xoo")],
)
@examples(200)
@given(data=st.data())
def test_additions_never_change_a_grid(read, signs, data):
    clean, text, has_typo = data.draw(spoilt_grids(signs))
    assume(len(set(clean)) > 2)
    try:
        found = read(text).rows
    except ValueError as problem:
        assert re.match(r"line \d", str(problem))
    else:
        assert found == read(clean).rows and not has_typo


@pytest.mark.parametrize(
    ("read", "text", "line"),
    [
        (read_position, "H1H\n2HH\nHHH  <- the edge", 3),
        (read_position, "HHlO\nH210\nHH10", 1),
        (read_position, "  1H\n112H\n  1H is next", 3),
        (read_position, "#DIV/0!,0,1,.\n0,0,1,.\n0,0,1,.", 1),
        (read_position, "2,1\nH,2 (look)\nH,F", 2),
        (read_position, "row 1: 0,.\n2,2\n0,1\n0,.", 1),
        (read_mines, "*.. first row\n..*\n...", 1),
        (read_mines, "** *\n* **\n*    last row", 3),
        (read_mines, "# . . . top\n. . . .\n. . . .", 1),
    ],
)
def test_a_line_that_could_be_a_row_is_refused(read, text, line):
    with pytest.raises(ValueError, match=f"^line {line}: "):
        read(text)


@pytest.mark.parametrize("indent", [" ", "    ", "\t"])
@pytest.mark.parametrize("title", ["", "Saved on 2026-01-31", "# 3 mines", "Position 12"])
def test_an_indent_and_a_title_add_no_cells(indent, title):
    text = f"{title}\n{indent}1HHH\n{indent}2HHH\n"
    assert read_position(text).rows == ["1...", "2..."]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("01...\n01...\n012..\nOOl..\n", 4),
        ("01...\n,,,,,\n012..\n", 2),
        ("* 01...\n* 01...\n* 012..\n", 1),
    ],
)
def test_what_only_looks_like_a_title_a_gap_or_a_column_is_refused(text, line):
    with pytest.raises(ValueError, match=f"^line {line}: "):
        Position.parse(text, 3)
