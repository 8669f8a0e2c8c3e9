"""Sizes, places and pixels are those of libXaw."""

import pytest

from tests.oracle.xaw import SMALL, boxes_of
from tests.support.picture import PROPORTIONAL

LAYOUTS = {
    "large font": ["*font: 10x20"],
    "small font": ["*font: 5x7"],
    "proportional font": [f"*font: {PROPORTIONAL}"],
    "mixed fonts": ["*Command.font: 9x15bold", "*mineinputcount*font: 12x24"],
    "labels": ["*quit.label: leave this game", "*hint.label:"],
    "lines": [r"*info.label: a\nlonger\nc", r"*quit.label: a\n", r"*hint.label: \n\nb\n\n"],
    "distances": ["*form.defaultDistance: 9", "*hint.horizDistance: -3", "*vertDistance: 1"],
    "cell gaps": ["*cell.defaultDistance: 3"],
    "borders": ["*borderWidth: 3", "*quit.borderWidth: 0", "*Label.borderWidth: 2"],
    "insides": ["*internalWidth: 9", "*Command.internalHeight: 0", "*Text.topMargin: 7"],
    "sizes": ["*quit.width: 90", "*info.height: 40", "*mineinputcount.width: 33"],
    "moved": ["*quit.fromVert: hint", "*quit.fromHoriz: info", "*title.stretch: off"],
    "bad values": ["*quit.internalWidth: wide", "*justify: middle", "*hint.left: nowhere"],
    "shapes": ["*shapeStyle: oval", "*quit.highlightThickness: 3", "*hint.shapeStyle: rectangle"],
}


def test_the_default_window(xaw_pair):
    xaw_pair().assert_same()


@pytest.mark.parametrize("case", LAYOUTS)
def test_layout(xaw_pair, case):
    pair = xaw_pair(*SMALL, resources=LAYOUTS[case])
    pair.assert_same()
    assert "Font" not in pair.game.finish()


EDGES = {
    "default": [],
    "chains": ["*quit.left: ChainRight", "*quit.right: ChainRight", "*hint.bottom: ChainBottom"],
    "rubber": [f"*{side}: Rubber" for side in ("left", "right", "top", "bottom")],
}


@pytest.mark.parametrize("case", EDGES)
def test_resizing(xaw_pair, case):
    pair = xaw_pair("-rows", 3, "-columns", 4, "-cellsize", 40, resources=EDGES[case])
    for size in ((701, 433), (455, 301), (1000, 777)):
        pair.twin.resize(*size)
        pair.game.resize(*size)
        # Our field fits its cells to the room, which Xaw has no notion of.
        ours, theirs = (
            {path: box for path, box in boxes.items() if ".cell" not in path}
            for boxes in (boxes_of(pair.game), pair.twin.boxes)
        )
        assert ours == theirs


LOOKS = {
    "default": [],
    "colours": ["*foreground: navy", "*background: wheat", f"*font: {PROPORTIONAL}"],
    "left": ["*justify: left", "*quit.width: 71", "*quit.height: 30", "*highlightThickness: 1"],
    "right": ["*justify: right", r"*quit.label: a\nlonger", "*highlightThickness: 3"],
    "cramped": ["*quit.width: 15", "*quit.height: 8", "*highlightThickness: 0"],
    "cramped right": ["*quit.width: 15", "*justify: right", "*highlightThickness: 5"],
    "thick": ["*highlightThickness: 12"],
    "always": ["*quit.translations: #override <Enter>: highlight(Always)"],
    "bitmaps": ["*quit.bitmap: ./dot", "*title.leftBitmap: ./dot", "*hint.leftBitmap: ./dot"],
}
DOT = "#define d_width 5\n#define d_height 4\nstatic char d_bits[] = {\n0x1f, 0x11, 0x03, 0x1a};\n"


@pytest.mark.parametrize("case", LOOKS)
def test_pixels_of_labels_and_commands(desktop, xaw_pair, case):
    (desktop.home / "dot").write_text(DOT)
    pair = xaw_pair(*SMALL, resources=LOOKS[case])

    def pictures(program):
        def look(name):
            program.settle()
            return desktop.look(program.window(name)).rows

        program.shell.raise_window()
        seen = {name: look(name) for name in ("title", "movecount", "message", "hint", "quit")}
        corner = desktop.root.translate_coords(program.window("quit"), 2, 2)
        desktop.move(corner.x, corner.y)
        seen["highlighted"] = look("quit")
        desktop.button(1, True)
        seen["set"] = look("quit")
        desktop.move(1500, 0)
        desktop.button(1, False)
        seen["reset"] = look("quit")
        return seen

    ours, theirs = pictures(pair.game), pictures(pair.twin)
    assert [name for name in theirs if ours[name] != theirs[name]] == []
    assert ours["set"] != ours["quit"]


@pytest.mark.parametrize("style", ["Oval", "ellipse", "roundedRectangle"])
def test_shapes_are_within_two_pixels_of_xaw(desktop, xaw_pair, style):
    """Xaw's arcs are lopsided, and ours are symmetrical."""
    lines = ["*quit.width: 81", "*quit.height: 44", "*quit.borderWidth: 3", "*quit.label:"]
    lines += ["*quit.background: yellow", "*quit.borderColor: red", "*cornerRoundPercent: 30"]
    pair = xaw_pair(*SMALL, resources=[*lines, f"*shapeStyle: {style}"])
    x, y, *_ = pair.twin.boxes["xmines.form.quit"]

    def picture(program):
        program.shell.raise_window()
        program.settle()
        return desktop.look(program.window("form"), (x - 2, y - 2, 91, 48)).rows

    ours, theirs = picture(pair.game), picture(pair.twin)
    assert ours[2][2] == (255, 255, 255)
    for row in range(2, 46):
        for column in range(2, 89):
            near = {p for line in theirs[row - 2 : row + 3] for p in line[column - 2 : column + 3]}
            assert ours[row][column] in near, (row, column)
