"""The command line and geometry strings, against XrmParseCommand and XParseGeometry."""

import os
from itertools import product
from random import Random

import pytest

from tests.oracle import libx11
from tests.oracle.libx11 import NO_ARGUMENT, RESOURCE_ARGUMENT, SEPARATE_ARGUMENT
from xpygames.apps.xmines import XMines
from xpygames.messages import FatalError
from xpygames.xt.connection import Connection
from xpygames.xt.geometry import Geometry, parse_geometry
from xpygames.xt.options import STANDARD_OPTIONS, parse_options
from xpygames.xt.sources import Sources

# Xt's table is spelled out here, so that a slip in ours shows.
XT_VALUES = {
    "*background": "-background -bg",
    "*borderColor": "-bordercolor -bd",
    ".borderWidth": "-borderwidth -bw",
    ".display": "-display",
    "*font": "-font -fn",
    "*foreground": "-foreground -fg",
    ".geometry": "-geometry",
    ".name": "-name",
    ".selectionTimeout": "-selectionTimeout",
    ".title": "-title",
    ".xnlLanguage": "-xnllanguage",
    ".sessionID": "-xtsessionID",
}
# Xt has no option whose argument may be left out.
OURS = [each for each in XMines.option_table() if not each.argument.startswith("[")]
THEIRS = [
    *((f, name, SEPARATE_ARGUMENT, "") for name, flags in XT_VALUES.items() for f in flags.split()),
    ("-iconic", ".iconic", NO_ARGUMENT, "on"),
    ("-reverse", "*reverseVideo", NO_ARGUMENT, "on"),
    ("-rv", "*reverseVideo", NO_ARGUMENT, "on"),
    ("+rv", "*reverseVideo", NO_ARGUMENT, "off"),
    ("-synchronous", "*synchronous", NO_ARGUMENT, "on"),
    ("+synchronous", "*synchronous", NO_ARGUMENT, "off"),
    ("-xrm", "", RESOURCE_ARGUMENT, ""),
    *(
        (o.flag, o.specifier or ".unset", SEPARATE_ARGUMENT if o.argument else NO_ARGUMENT, o.value)
        for o in OURS
        if o not in STANDARD_OPTIONS
    ),
]
FLAGS = [flag for flag, *_ in THEIRS]
PREFIXES = sorted({flag[:end] for flag in FLAGS for end in range(len(flag) + 1)})
VALUES = ["7", " a b ", "", "-bg", "a\\nb", "*font: x", "xmines.rows:\\ 3\\n", "!a: b", "é"]


TABLE = sorted(set(THEIRS))


def their_settings(arguments):
    """None where Xt would leave words over for the program to refuse."""
    with libx11.Database() as database:
        if database.parse_command(TABLE, "xmines", arguments):
            return None
        found = database.contents()
    return {name: value.decode() for name, value in found.items() if name[-1][1] != "unset"}


@pytest.fixture
def our_settings(display_name, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", os.fspath(tmp_path))
    for name in ("XENVIRONMENT", "XFILESEARCHPATH", "XUSERFILESEARCHPATH", "XAPPLRESDIR"):
        monkeypatch.delenv(name, raising=False)
    connection = Connection(display_name)

    def settings(arguments):
        try:
            given = parse_options("xmines", OURS, arguments)
        except FatalError:
            return None
        # A class without app-defaults leaves only what the command line sets.
        entries = Sources(connection, "xmines", "NoSuchClass", given).entries
        return {entry.specifier: entry.value for entry in entries}

    yield settings
    connection.close()


def test_every_prefix_with_and_without_a_value(our_settings):
    words = [*PREFIXES, *(flag + "x" for flag in FLAGS), *map(str.upper, FLAGS)]
    for word, rest in product(words, ([], ["a: b"])):
        assert our_settings([word, *rest]) == their_settings([word, *rest]), word


def test_generated_command_lines(our_settings):
    random = Random(3)
    accepted = 0
    for _ in range(2000):
        arguments = []
        for _ in range(random.randint(1, 4)):
            arguments.append(random.choice(random.choice([FLAGS, FLAGS, PREFIXES, ["-xrm"]])))
            arguments += random.choices(VALUES, k=random.random() < 0.8)
        expected = their_settings(arguments)
        accepted += expected is not None
        assert our_settings(arguments) == expected, arguments
    assert 400 < accepted < 1600


@pytest.mark.parametrize("arguments", [["--cellsize", "32"], ["--cellsize=32"], ["--cell=32"]])
def test_we_differ_in_taking_two_dashes(our_settings, arguments):
    assert their_settings(arguments) is None
    assert our_settings(arguments) == their_settings(["-cellsize", "32"])


def test_we_differ_in_reading_every_line_of_one_xrm(our_settings):
    assert their_settings(["-xrm", "a: b\nc: d"]) == their_settings(["-xrm", "a: b"])
    assert our_settings(["-xrm", "a: b\nc: d"]) == their_settings(["-xrm", "a:b", "-xrm", "c:d"])


def our_geometry(text):
    try:
        return parse_geometry(text)
    except ValueError:
        return Geometry()


def test_every_short_geometry():
    pieces = ["=", "x", "X", "+", "-", "0", "7", "q"]
    texts = ["".join(chosen) for length in range(6) for chosen in product(pieces, repeat=length)]
    assert [text for text in texts if our_geometry(text) != libx11.parse_geometry(text)] == []


def test_generated_geometries():
    random = Random(4)
    signs = ["+", "-", "+-", "--", "-+", "++"]
    for _ in range(5000):
        starts = [["", "="], ["x", "X", "x+", "x-"], signs, signs, ["+", "x", "."]]
        text = "".join(
            f"{random.choice(start)}{random.randrange(10 ** random.randint(0, 9))}"
            for start, chance in zip(starts, (0.7, 0.7, 0.7, 0.7, 0.1), strict=True)
            if random.random() < chance
        )
        assert our_geometry(text) == libx11.parse_geometry(text), text


def test_we_differ_on_blanks_around_a_geometry_and_on_numbers_that_overflow():
    assert libx11.parse_geometry("3x4 ") == Geometry()
    assert parse_geometry(" 3x4 ") == libx11.parse_geometry("3x4")
    assert libx11.parse_geometry("4294967299x4") == Geometry(3, 4)
    assert our_geometry("4294967299x4") == Geometry()
