"""Display lists draw the pixels that libXaw draws."""

import pytest

from tests.oracle.xaw import SMALL
from xpygames.xt.drawing.displaylistparser import OPERATORS, parse_display_list

BEVEL = "foreground rgb:20/35/73;lines 1,-1,-1,-1,-1,1;foreground gray70;lines -1,0,0,0,0,-1"
BOX = "fill-rect 3,3,-3,-3"
ZIGZAG = "lines 8,8,30,-8,50,8,-8,-8"
STAR = "fill-poly 30,0,50,-0,0,12,60,12,10,-0"
LISTS = [
    BEVEL,
    r"xlib:fg red\nline +0,+0, -0,-0;draw-line 1/3,0,2/3,3/4;line --5,-+9,+-4,7",
    "fg blue;draw-rect 1,1,-5,-5;fill-rectangle 1/2,1/2,-8,-8;point 4,4;points 6,6,8,6,-2,-2",
    "fg red;segments 1,2,1,-3,2,-2,-3,-2;draw-arc 0,0,-1,-1;fill-arc 9,9,40,30,30,100",
    # Xaw skips a setting that equals what happens to lie in its uninitialized memory.
    "fg red;arc-mode pieslice;arc-mode chord;fill-arc 0,0,-1,-1,0,120;draw-arc 5,5,-5,-5,180,90",
    f"fg red;line-width 7;cap-style round;join-style bevel;{ZIGZAG}",
    f"fg red;bg green;line-width 3;line-style DoubleDash;dashes 3,7,9,2;{ZIGZAG}",
    f"fg red;fill-rule winding;shape-mode complex;{STAR}",
    f"fg red;{STAR};coord-mode previous;lines 60,3,9,9,3,20;points 3,3,2,2,2,2;coord-mode origin",
    f"fg red;stipple plaid;fill-style stippled;ts-origin 3,1;{BOX}",
    f"fg red;bg blue;stipple gray3;fill-style opaquestippled;{BOX}",
    f"fg red;clip-rects 0,0,10,20,20,10,30,30;{BOX};umask;line 0,-4,-0,-4",
    f"fg red;clip-mask star;clip-origin 9,4;{BOX}",
    f"fg green;function xor;exposures off;subwindow-mode includeinferiors;{BOX}",
    f"fg black;plane-mask 65280;mask;{BOX}",
    'fg red;bg yellow;font 9x15;draw-string 2,12,"a; b,";paint-string 30,-4,xy',
    "fg red;bg yellow;copy-plane .,4,4,20,20,0,0,1",
    f"tile star?foreground=red&background=gray80;fill-style tiled;ts-origin 2,5;{BOX}",
    f"fg red;stipple gray3?foreground=white&background=black;fill-style stippled;{BOX}",
    "image gradient:horizontal?dimension=30&start=red,2,2;image star,4,4;image star,40,4,50,12",
    "fg red;fill-rect 0,0,-0,-0;image xpm:./holes.xpm,5,5;line 0,0,20,20",
    "copy-area star?foreground=red,16,16,4,4;copy-area star,40,4,50,12,3,3",
    "fg red;fill-arc 0,0,12,12;copy-area .,50,20,60,30,2,2",
]
HOLES = '/* XPM */\nchar *a[] = {\n"3 2 2 1",\n". c None",\n"b c blue",\n"b.b",\n".bb"};\n'
NAMES = ("title", "info", "restart", "hint", "quit", "movecount", "hintcount", "safecount")


def pictures(desktop, program, names):
    program.shell.raise_window()
    program.settle()
    return [desktop.look(program.window(name)).rows for name in names]


@pytest.mark.parametrize("first", range(0, len(LISTS), len(NAMES)))
def test_operators(desktop, xaw_pair, first):
    (desktop.home / "holes.xpm").write_text(HOLES)
    lists = dict(zip(NAMES, LISTS[first:], strict=False))
    lines = [f"*{name}.displayList: {text}" for name, text in lists.items()]
    lines += [f"*{name}.{size}" for name in lists for size in ("width: 81", "height: 37")]
    pair = xaw_pair(*SMALL, resources=[*lines, "*resize: false"])
    ours, theirs = (pictures(desktop, each, lists) for each in (pair.game, pair.twin))
    assert [text for text, a, b in zip(lists.values(), ours, theirs, strict=True) if a != b] == []
    assert all(len({pixel for row in rows for pixel in row}) > 2 for rows in ours)
    assert pair.game.finish() == ""


def test_those_lists_use_every_operator():
    texts = (text.replace(r"\n", "\n") for text in LISTS)
    used = {step.operator for text in texts for step in parse_display_list(text)}
    assert used == set(OPERATORS)


@pytest.mark.parametrize("thickness", [0, 2])
def test_a_bevel_on_everything(desktop, xaw_pair, thickness):
    lines = [f"*displayList: {BEVEL}", f"*highlightThickness: {thickness}", "*displayCaret: off"]
    pair = xaw_pair(*SMALL, resources=[*lines, "*mineinputcount*string: 0"])

    def states(program):
        form, *others = pictures(desktop, program, ("form", "title", "quit", "mineinputcount"))
        seen = dict(enumerate([form[:2] + form[-2:], *others]))
        corner = desktop.root.translate_coords(program.window("quit"), 2, 2)
        desktop.move(corner.x, corner.y)
        seen["highlighted"] = pictures(desktop, program, ["quit"])
        desktop.button(1, True)
        seen["set"] = pictures(desktop, program, ["quit"])
        desktop.move(1500, 0)
        desktop.button(1, False)
        seen["reset"] = pictures(desktop, program, ["quit"])
        return seen

    ours, theirs = states(pair.game), states(pair.twin)
    assert [name for name in theirs if ours[name] != theirs[name]] == []
