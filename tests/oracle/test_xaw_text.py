"""Font sets, and the resources of a Text's sink and source, give the pixels of libXaw."""

import pytest

from tests.oracle.xaw import SMALL

BOLD = "-misc-fixed-bold-r-normal--18-*"
FONT_SETS = {
    "a base name": ["*international: true", f"*fontSet: {BOLD}"],
    "a list": ["*international: true", f"*FontSet: -no-such-*, 9x15 ,{BOLD}"],
    "a whole name": ["*international: on", "*fontSet: -*-fixed-medium-r-*-*-20-*-*-*-*-*-*-*"],
    "not international": [f"*fontSet: {BOLD}", "*quit.international: true", "*font: 5x7"],
}
FIELDS = {
    "no echo": ["*echo: false"],
    "sink and source": ["*textSink.foreground: blue", "*AsciiSink.font: 9x15"],
    "control characters": [],
    "blanks for them": ["*displayNonprinting: off"],
}


def pictures(desktop, program, *names):
    program.shell.raise_window()
    program.settle()
    return {name: desktop.look(program.window(name)).rows for name in names}


def start(xaw_pair, lines):
    return xaw_pair(*SMALL, resources=["*displayCaret: off", "*mineinputcount*string: 0", *lines])


@pytest.mark.parametrize("case", FONT_SETS)
def test_font_sets(desktop, xaw_pair, case):
    pair = start(xaw_pair, FONT_SETS[case])
    pair.assert_same()
    names = ("quit", "countlabel", "mineinputcount")
    ours, theirs = (pictures(desktop, each, *names) for each in (pair.game, pair.twin))
    assert [name for name in names if ours[name] != theirs[name]] == []
    assert pair.game.finish() == ""


@pytest.mark.parametrize("case", FIELDS)
def test_fields(desktop, xaw_pair, case):
    keys = "*mineinputcount.translations: <Key>z: end-of-line() insert-string(0x01627f63)"
    pair = start(xaw_pair, [keys, *FIELDS[case]])

    def typed_into(program):
        program.shell.raise_window()
        program.settle()
        corner = desktop.root.translate_coords(program.window("mineinputcount"), 90, 2)
        desktop.move(corner.x, corner.y)
        desktop.press("z")
        return pictures(desktop, program, "mineinputcount")

    assert typed_into(pair.game) == typed_into(pair.twin)
    assert pair.game.value("mineinputcount", "string") == "0\x01b\x7fc"
