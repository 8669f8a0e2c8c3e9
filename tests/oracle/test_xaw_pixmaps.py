"""Pixmaps, and whole colour schemes, give the pixels that libXaw gives."""

import random
from pathlib import Path

import pytest

from tests.oracle.xaw import SMALL

TILE = """/* XPM */
static char *tile[] = {
/* "width" height colours characters */
"3 2 4 2 0 0",
"a  c light blue m white",
"b. s edge m black c #ffe0c0",
"   g gray80",
"/* c #c0c0ffffc0c0",
"a b.  ",
"/*/*a "};
"""
DOT = "#define d_width 3\n#define d_height 2\nstatic char d_bits[] = {\n0x01, 0x06};\n"
FILES = {
    "tile.xpm": TILE,
    "pixmaps/found.xpm": TILE,
    "plain": "! XPM2\n2 2 2 1\n. c yellow\n# c #80ff80\n.#\n##\n",
    "holes.xpm": TILE.replace("g gray80", "c None"),
    "bitmaps/dot": DOT,
    "art/odd:name.xpm": TILE,
}
LABELS = ("title", "info", "countlabel", "restart", "hint", "quit", "movelabel", "movecount")
LABELS += ("hintlabel", "hintcount", "safelabel", "safecount", "minelabel", "minecount")


def each_label(resource, *values):
    return [f"*{name}.{resource}: {value}" for name, value in zip(LABELS, values, strict=False)]


CASES = {
    "bitmaps": each_label(
        "backgroundPixmap",
        "/usr/include/X11/bitmaps/gray3",
        "gray?foreground=red",
        "bitmap:star?background=rgb:f/f/8&foreground=#0a0",
        "dot?foreground=light blue&unknown=1",
        "./bitmaps/dot?background=&foreground",
        "xlogo32?foreground=red&foreground=green",
        "missing",
        "gray?foreground=no colour",
        "photo:gray",
        "XtUnspecifiedPixmap",
    ),
    "gradients": each_label(
        "backgroundPixmap",
        "gradient:horizontal?dimension=301&start=steelblue&end=#fed",
        "gradient:vertical",
        "gradient:Horizontal?steps=7",
        "gradient:vertical?dimension=4&start=gray95&end=gray90",
        "gradient:vertical?dimension=10px&steps=99&end=red",
        "gradient:horizontal?dimension=1&start=tan",
        "gradient:diagonal",
        "gradient:vertical?dimension=0",
        "gradient:horizontal?dimension=23&steps=9&start=red&end=red",
    ),
    "xpm": [
        "pixmapFilePath: art",
        *each_label(
            "backgroundPixmap",
            *("xpm:./tile.xpm", "xpm:./plain", "found.xpm?closeness=40000", "tile.xpm"),
            *("xpm:./bitmaps/dot", "xpm:odd:name.xpm", "bitmap:./tile.xpm"),
        ),
    ],
    "transparent": [
        *each_label("backgroundPixmap", "holes.xpm", "holes.xpm"),
        *("*form.background: pink"),
    ],
    "parent": [
        "*form.backgroundPixmap: gradient:horizontal?dimension=90&start=orange&end=white",
        *("*Label.backgroundPixmap: ParentRelative", "*quit.backgroundPixmap: parentrelative"),
    ],
    "borders": [
        *("*borderWidth: 3", "*form.borderColor: blue", "*movecount.borderColor: red"),
        *each_label(
            "borderPixmap", "gray", "xpm:./tile.xpm", "gradient:vertical?dimension=9", "None"
        ),
    ],
    "insensitive": [
        *("*Command.sensitive: off", "*Command.borderWidth: 3"),
        *("*info.borderColor: red", "*info.background: yellow", "*restart.borderPixmap: star"),
        *("*quit.insensitiveBorder: xpm:./tile.xpm", "*title.insensitiveBorder: star"),
        "*hint.insensitiveBorder: None",
        *(f"*{name}.label:" for name in ("info", "restart", "hint", "quit")),
    ],
}


def mismatches(desktop, pair, is_pressed=True):
    """The states in which the window differs above the field, each with its first odd pixels."""
    boxes = pair.twin.boxes
    width, height = boxes["xmines.form"][2], boxes["xmines.form.cell"][1]

    def pictures(program):
        def look():
            program.settle()
            return desktop.look(program.shell, (0, 0, width, height)).rows

        program.shell.raise_window()
        seen = {"at rest": look()}
        corner = desktop.root.translate_coords(program.window("quit"), 2, 2)
        desktop.move(corner.x, corner.y)
        seen["highlighted"] = look()
        desktop.button(1, True)
        if is_pressed:
            seen["set"] = look()
        desktop.move(1500, 0)
        desktop.button(1, False)
        seen["reset"] = look()
        return seen

    def widget_at(x, y):
        for path, (left, top, wide, high, border) in boxes.items():
            is_inside = 0 <= x - left < wide + 2 * border and 0 <= y - top < high + 2 * border
            if is_inside and path.count(".") == 2:
                return path.rpartition(".")[2]
        return "form"

    ours, theirs = pictures(pair.game), pictures(pair.twin)
    found = {}
    for state, rows in theirs.items():
        for y, row in enumerate(rows):
            for x in range(width) if row != ours[state][y] else ():
                if row[x] != ours[state][y][x]:
                    found.setdefault(widget_at(x, y), (state, x, y, ours[state][y][x], row[x]))
    found.pop("mineinputcount", None)  # our text field shows the number of mines
    return found


def assert_alike(desktop, xaw_pair, lines):
    for name, text in FILES.items():
        (desktop.home / name).parent.mkdir(exist_ok=True)
        (desktop.home / name).write_text(text)
    # With both colours set, neither gives way to a pixmap.
    lines = ["*foreground: black", "*background: white", *lines]
    pair = xaw_pair(*SMALL, resources=lines)
    # Xaw does not fill a pressed button that has a pixmap, and its label may vanish.
    found = mismatches(desktop, pair, is_pressed=False)
    assert not found, "\n".join(map(str, found.items()))
    assert "X error" not in pair.game.finish()


@pytest.mark.parametrize("case", CASES)
def test_pixmaps(desktop, xaw_pair, case):
    assert_alike(desktop, xaw_pair, CASES[case])


def generated_lines(seed):
    pick = random.Random(seed).choice

    def color():
        return pick(["tan", "gray40", "SteelBlue4", f"#{pick(range(1 << 24)):06x}", "rgb:a/5/5"])

    def pixmap():
        size = f"dimension={pick(range(1, 70))}&steps={pick(range(1, 70))}"
        return pick(
            [
                f"gradient:vertical?{size}&start={color()}&end={color()}",
                f"gradient:horizontal?end={color()}&start={color()}&{size}",
                f"{pick(['gray3', 'star', 'dot'])}?foreground={color()}&background={color()}",
                "xpm:./tile.xpm",
            ]
        )

    def drawing():
        operator = pick(["line", "draw-rect", "fill-rect", "lines"])
        box = ",".join(pick(["0", "2", "7", "-1", "-4", "1/2", "1/3"]) for _ in range(4))
        return f"fg {color()};{operator} {box}"

    lines = [f"*form.backgroundPixmap: {pixmap()}", f"*form.displayList: {drawing()}"]
    for name in LABELS:
        lines += [
            f"*{name}.backgroundPixmap: {pick([pixmap(), pixmap(), 'ParentRelative'])}",
            f"*{name}.borderPixmap: {pixmap()}",
            f"*{name}.borderWidth: {pick(range(4))}",
            f"*{name}.foreground: {color()}",
            # Never the foreground too: Xaw then draws no highlight.
            f"*{name}.background: {pick(['white', 'navy', 'pink'])}",
            f"*{name}.displayList: {drawing()};{drawing()}",
        ]
    return lines


@pytest.mark.parametrize("seed", range(6))
def test_generated_lines(desktop, xaw_pair, seed):
    assert_alike(desktop, xaw_pair, generated_lines(seed))


# Those of x11-apps, x11-utils and xterm, which the tests require.
SCHEMES = [
    *("Bitmap", "Clock", "XCalc", "XClock", "XLogo", "Xedit", "Xgc"),
    *("Editres", "Viewres", "Xmessage"),
    *("XTerm", "UXTerm", "KOI8RXTerm"),
]


@pytest.mark.parametrize("name", [f"{scheme}-color" for scheme in SCHEMES])
def test_the_colour_files_of_other_programs(desktop, xaw_pair, name):
    path = Path("/etc/X11/app-defaults", name)
    assert path.exists()
    desktop.environment["XENVIRONMENT"] = path
    # Xedit gives every button a pixmap. We fill such a button while it is pressed; Xaw does not.
    found = mismatches(desktop, xaw_pair(*SMALL), is_pressed=name != "Xedit-color")
    assert not found, "\n".join(map(str, found.items()))
