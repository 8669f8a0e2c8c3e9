"""Colours, against XParseColor and XAllocColor."""

from random import Random

import pytest

from tests.oracle import libx11
from tests.support.server import Xvfb
from xpygames.xt.connection import Connection
from xpygames.xt.drawing.colormap import Colormap

NAMES = ["red", "Light Blue", "LIGHTBLUE", "gray50", "Grey0", "navajo white", "DarkOliveGreen3"]
MALFORMED = [
    *("", "#", "#1", "#12", "#1234", "#ggg", "#+1+2+3", "#1_21_21_2", "# 1 2 3", "#" + "1" * 15),
    *("rgb:", "rgb://", "rgb:1//2", "rgb:1/2/", "rgb:12345/0/0", "rgb:g/0/0", "rgb:-1/0/0"),
    *("rgbi:", "rgbi:1/1", "rgbi:a/b/c", "rgbi:0_1/0/0", "rgbi:1 /0/0", "rgbi:\u0661/0/0"),
    *("nosuchcolour", "gray101", "123456", "0xff0000", "réd", "hsl:1/2/3", "[90]#101010"),
]


@pytest.fixture(scope="module", params=[16, 24, 30])
def screen(request):
    with Xvfb(screen=f"64x64x{request.param}") as server, libx11.Display(server.name) as theirs:
        connection = Connection(server.name)
        yield Colormap(connection), theirs
        connection.close()


def parse(colormap, text):
    try:
        return colormap.parse(text)
    except ValueError:
        return None


def random_color(random):
    def digits(count):
        return "".join(random.choices("0123456789abcdefABCDEF", k=count))

    if random.random() < 0.5:
        return "#" + digits(3 * random.randint(1, 4))
    return random.choice(["rgb:", "RGB:"]) + "/".join(digits(random.randint(1, 4)) for _ in "rgb")


def test_values_and_pixels(screen):
    ours, theirs = screen
    random = Random(5)
    grays = [f"#{level:02x}{level:02x}{level:02x}" for level in range(256)]
    for text in [*NAMES, "rgb:1/2/3/4", *grays, *(random_color(random) for _ in range(1500))]:
        color = ours.parse(text)
        assert color == theirs.parse_color(text), text
        assert ours.pixel(color) == theirs.pixel(color), text


def test_malformed_colours(screen):
    ours, theirs = screen
    assert [text for text in MALFORMED if theirs.parse_color(text)] == []
    assert [text for text in MALFORMED if parse(ours, text)] == []


def test_intensities_are_within_one_step(screen):
    ours, theirs = screen
    random = Random(6)
    # The curves bend most near black.
    levels = [0, 1, 1e-7, *(random.random() ** power for power in (1, 4) for _ in range(1500))]
    texts = [f"rgbi:{level:.9f}/{level:.4e}/{level:.3f}" for level in levels]
    texts += [f"RGBi:{level:.3f}/{level:.9f}/{level:.9f}" for level in levels]
    for text in [*texts, "rgbi:.5/+1./ 0"]:
        for mine, real in zip(ours.parse(text), theirs.parse_color(text), strict=True):
            assert abs(mine // 256 - real // 256) <= 1, text
    for text in ("rgbi:0/0/0", "rgbi:1/1/1", "rgbi:1/0/1"):
        assert ours.pixel(ours.parse(text)) == theirs.pixel(theirs.parse_color(text))


@pytest.mark.parametrize(
    "text", ["rgbi:1.1/0/0", "rgbi:-0.1/0/0", "rgbi:nan/0/0", "rgbi:1/1/1x", "CIEXYZ:.2/.2/.2"]
)
def test_we_differ_in_refusing_bad_intensities_and_other_colour_spaces(screen, text):
    ours, theirs = screen
    assert theirs.parse_color(text) is not None
    assert parse(ours, text) is None
