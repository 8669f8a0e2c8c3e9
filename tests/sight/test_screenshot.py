"""Reading a position from a picture file: right, in doubt or refused, but never wrong."""

import json
import random
import struct
import subprocess
import sys
import zlib
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.support.paintedshot import Style, field_of, rows_of, shot_of
from xpygames.sight.screenshot import is_picture, read_screenshot
from xpygames.solvers.position import HIDDEN

ROWS = ["01F101HH", "011102HH", "000001HH", "0000012H", "1110002H", "HH21001H", "HHH1012H"]
ROWS += ["HHH101HH"]


def classic(rows=ROWS):
    return field_of(Style(random.Random(5), "classic"), rows)


def saved(image, kind="PNG"):
    file = BytesIO()
    image.save(file, kind)
    return file.getvalue()


def smudged():
    """A pointer hides the 2 in row 4, column 6."""
    image = classic()
    side, draw = image.width / 8, ImageDraw.Draw(image)
    draw.rectangle(
        [side * n for n in (6.12, 4.12, 6.95, 4.95)], image.getpixel((side / 2, side / 2))
    )
    draw.line([side * n for n in (6.2, 4.3, 6.8, 4.7, 6.2, 4.7, 6.8, 4.3)], "purple", 2)
    return image


@pytest.mark.parametrize("seed", range(12))
def test_looks_of_every_kind_are_read_though_rescaled_and_compressed(seed):
    shot = shot_of(seed)
    assert rows_of(read_screenshot(shot.data)) == shot.rows, shot.remark


@pytest.mark.parametrize("mode", ["RGBA", "P", "L", "I;16", "CMYK"])
def test_any_way_of_storing_colours_is_read(mode):
    image = classic().convert(mode.replace("I;16", "L"), dither=Image.Dither.NONE)
    if mode == "I;16":
        image = image.convert("I").point(lambda level: level * 257).convert(mode)
    assert rows_of(read_screenshot(saved(image, "JPEG" if mode == "CMYK" else "PNG"))) == ROWS


def test_an_untouched_field_is_all_covered():
    rows = ["H" * 9] * 9
    assert rows_of(read_screenshot(saved(classic(rows)))) == rows


def test_a_cell_that_cannot_be_read_is_in_doubt_and_hidden():
    shot = read_screenshot(saved(smudged()))
    assert (shot.doubts, shot.cells[38], shot.flags) == ({38}, HIDDEN, {2})


def test_an_open_blank_among_covered_cells_is_in_doubt():
    rows = [row + "HH" for row in ROWS] + ["HHH111HH0H", "H" * 10]
    assert read_screenshot(saved(classic(rows))).doubts == {88}


def huge():
    data = saved(classic())
    header = b"IHDR" + struct.pack(">II", 50_000, 50_000) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(classic(), "GIF"), "neither a PNG nor a JPEG"),
        (lambda: saved(classic())[:300], "is broken"),
        (lambda: saved(classic(), "JPEG")[:900], "is broken"),
        (lambda: b"\xff\xd8\xff", "is broken"),
        (huge, "too large, 50,000 by 50,000"),
        (lambda: saved(Image.new("RGB", (1, 1))), "no minefield"),
        (lambda: saved(Image.linear_gradient("L")), "no minefield"),
        (lambda: saved(classic([*ROWS[:2], "003001HH", *ROWS[3:]])), "no layout|cannot be read"),
    ],
)
def test_what_is_no_position_is_refused_with_the_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        read_screenshot(make())


def test_text_is_no_picture_and_loads_no_pillow():
    assert not is_picture(b"PNG\n01H\n")
    probe = "import sys, xpygames.apps.tools.odds; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", probe], check=True)


def test_the_command_names_the_cells_in_doubt_with_no_display(tmp_path):
    def odds(*options):
        command = [Path(sys.executable).with_name("xpygames"), "odds", "-", *options]
        env = {"HOME": str(tmp_path)}
        return subprocess.run(command, input=saved(smudged()), capture_output=True, env=env)

    assert b"In doubt, and taken as covered: row 4, column 6." in odds("-mines", "10").stdout
    assert json.loads(odds("-mines", "10", "-json").stdout)["doubts"] == [[4, 6]]
    assert b"-mines" in odds().stderr
