"""The widget tree, the options and their limits, and the pictures."""

import re
from itertools import pairwise

import pytest

from tests.support import ROOT
from tests.support.picture import bitmap, centred
from tests.support.xmines import KNOWN, SEEDED_OPENING, all_cells, start
from xpygames import __version__

COUNTERS = [f"{n}{part}" for n in ("move", "hint", "safe", "mine") for part in ("label", "count")]
COMMANDS = {
    "info": "Command",
    "countlabel": "Label",
    "mineinputcount": "Text",
    **dict.fromkeys(["restart", "hint", "quit"], "Command"),
}
BANDS = [
    {"title": "Label"},
    COMMANDS,
    dict.fromkeys(COUNTERS, "Label"),
    {"message": "Label"},
    {"cell": "Form"},
]
PICTURES = [
    *(f"{kind}{number}" for kind in ("digit", "small") for number in range(9)),
    *("man", "mine", "explosion", "flag", "ok", "wrong", "goal"),
]
RED, BLUE = (255, 0, 0), (0, 0, 255)


def test_the_default_window(desktop):
    game = start(desktop, "-seed", 1)
    shown = [widget for widget in game.editres.tree() if widget.window]
    assert [(widget.path, widget.class_name) for widget in shown] == [
        ("xmines", "XMines"),
        ("xmines.form", "Form"),
        *((f"xmines.form.{name}", kind) for band in BANDS for name, kind in band.items()),
        *((f"xmines.form.cell.R{row}C{column}", "Core") for row, column in all_cells(16, 16)),
        ("xmines.form.timelabel", "Label"),
        ("xmines.form.time", "Label"),
    ]
    assert game.shell.get_wm_class() == ("xmines", "XMines")
    assert len(game.window("cell").query_tree().children) == 256
    left, top, _, _ = game.box((0, 0))
    pitch = game.box((0, 1))[0] - left
    assert pitch >= 24
    for row, column in all_cells(16, 16):
        assert game.box((row, column)) == (left + column * pitch, top + row * pitch, 24, 24)

    boxes = [[game.box(name) for name in band] for band in BANDS]
    for upper, lower in pairwise(boxes):
        assert max(y + height for _, y, _, height in upper) <= min(y for _, y, _, _ in lower)
    for band in boxes:
        assert all(one[0] + one[2] <= other[0] for one, other in pairwise(band))
    assert [game.text(name) for band in BANDS[:4] for name in band] == [
        f"XMines {__version__}",
        *("info", "Mine count", "40", "restart", "hint", "quit"),
        *("Moves", "0", "Hints", "0", "Safes", "0", "Mines", "0"),
        SEEDED_OPENING,
    ]
    assert game.finish() == ""


@pytest.mark.parametrize(
    ("lines", "shape", "size", "mines"),
    [
        (["*rows: 3", "*columns: 7", "*cellSize: 20", "*mines: 9"], (3, 7), 20, "9"),
        (["*ArraySize: 4", "*CellSize: 40", "*Mines: 3"], (4, 4), 40, "3"),
        (["*ArraySize: 8"], (8, 8), 24, "10"),
    ],
)
def test_resources_by_name_and_by_class(desktop, lines, shape, size, mines):
    game = start(desktop, "-name", "other", resources=lines)
    assert game.shell.get_wm_class() == ("other", "XMines")
    assert (game.cells, game.size((2, 2))) == (all_cells(*shape), (size, size))
    assert game.text("mineinputcount") == mines


@pytest.mark.parametrize("line", ["*seed: 0", "*Seed: 0"])
def test_the_seed_is_a_resource_too(desktop, line):
    game = start(desktop, "-rows", 4, "-columns", 4, "-mines", 3, resources=[line])
    game.walk((1, 1), (2, 2), (3, 3))
    assert [cell for cell, face in game.faces().items() if face == "mine"] == [
        (2, 1),
        (3, 0),
        (3, 1),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-rows 2", "option -rows: rows must be from 3 to 250, not 2"),
        ("-rows 251", "option -rows: rows must be from 3 to 250, not 251"),
        ("-columns 2", "option -columns: columns must be from 3 to 250, not 2"),
        ("-columns 251", "option -columns: columns must be from 3 to 250, not 251"),
        ("-cellsize 3", "option -cellsize: cellSize must be from 4 to 256, not 3"),
        ("-cellsize 257", "option -cellsize: cellSize must be from 4 to 256, not 257"),
        ("-mines -1", "option -mines: mines must be 0 or more, not -1"),
        ("-seed -1", f"option -seed: seed must be from 0 to {2**64 - 1}, not -1"),
        (
            "-rows 250 -cellsize 256",
            "250 rows and 16 columns of cellSize 256 need 64500 pixels "
            "with their borders and distances, and X allows 32767",
        ),
    ],
)
def test_a_number_out_of_range_is_refused(desktop, options, message):
    done = desktop.run("xmines", *options.split())
    assert (done.returncode, done.stdout, done.stderr) == (1, "", f"xmines: {message}\n")


@pytest.mark.parametrize(("rows", "columns", "size"), [(250, 3, 4), (3, 250, 4), (3, 3, 256)])
def test_the_limits_themselves_are_allowed(desktop, rows, columns, size):
    game = start(desktop, "-rows", rows, "-columns", columns, "-cellsize", size)
    assert game.size((rows - 1, columns - 1)) == (size, size)
    game.click((1, 1))
    assert game.counters == (1, 0, 0, 0)


def test_what_is_no_number_gets_a_warning_and_the_default(desktop):
    values = {"-rows": "a", "-columns": "b", "-cellsize": "c", "-mines": "d", "-seed": "1.5"}
    game = start(desktop, *(word for pair in values.items() for word in pair))
    assert (game.cells, game.size((0, 0))) == (all_cells(16, 16), (24, 24))
    assert game.text("mineinputcount") == "40"
    assert sorted(game.finish().splitlines()) == sorted(
        f'Warning: Cannot convert string "{value}" to type Int' for value in values.values()
    )


def test_a_cell_honours_its_own_resources(desktop):
    lines = [
        "XMines*R0C1.background: red",
        "*R2C2.borderColor: blue",
        "*R2C2.borderWidth: 3",
        "*R1C0.sensitive: False",
        "*R1C1.translations: #override <Btn1Down>: MarkSafe()",
    ]
    game = start(desktop, *KNOWN, resources=lines)
    assert [cell for cell in game.cells if RED in game.look(cell).colors] == [(0, 1)]
    x, y, *size = game.box((2, 2))
    assert (size, desktop.look(desktop.root, (x - 3, y, 3, 24)).colors) == ([24, 24], [BLUE])
    game.walk((1, 0), (1, 1))
    assert (game.face((1, 0)), game.face((1, 1)), game.counters) == ("", "ok", (0, 0, 1, 0))
    for target, face in [((0, 1), "man+small0"), ((0, 2), "digit0"), ("restart", "")]:
        game.click(target)
        assert (game.look((0, 1)).ground, game.face((0, 1))) == (RED, face)


@pytest.mark.parametrize(("size", "side"), [(12, 16), (16, 16), (31, 16), (32, 32), (48, 32)])
def test_the_cell_size_picks_the_set_and_crops_or_pads_it(desktop, size, side):
    game = start(desktop, *KNOWN, "-cellsize", size)
    game.walk((1, 1), (1, 2))
    picture = game.look((1, 1))
    assert (picture.width, picture.height) == (size, size)
    ink = {(x, y) for x, y in centred(["digit1"], side, size) if 0 <= x < size and 0 <= y < size}
    assert any(picture.ink(ground) == ink for ground in picture.colors)
    assert (game.face((4, 5), side=side), game.face((1, 2), side=side)) == ("goal", "man+small0")
    assert game.face((4, 5), side=48 - side) == "?"


@pytest.mark.parametrize("side", [16, 32])
def test_each_bitmap_has_its_size_and_its_own_picture(side):
    for name in PICTURES:
        text = (ROOT / "bitmaps" / str(side) / f"{name}.xbm").read_text()
        assert re.findall(r"_(?:width|height) (\d+)", text) == [str(side)] * 2, name
        assert len(re.findall(r"0x\w\w", text)) == side * side // 8, name
    assert len({bitmap(name, side) for name in PICTURES} - {frozenset()}) == len(PICTURES)
    for number in range(9):
        assert not bitmap("man", side) & bitmap(f"small{number}", side)


def test_the_large_set_has_detail_that_no_doubled_picture_has():
    for name in PICTURES:
        large = bitmap(name, 32)
        assert large != centred([name], 16, 32, scale=2), name
        assert len(large) < 4 * len({(x // 2, y // 2) for x, y in large}), name
