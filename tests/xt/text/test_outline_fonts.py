"""Outline fonts on a real server, with FreeType itself as the referee for the pixels."""

import os
import shutil
import sys
from pathlib import Path

import freetype
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.desktop import Desktop
from tests.support.link import CountingLink
from tests.support.running import Running
from tests.support.server import Xvfb
from xpygames.xt.text.outline import cache, names

DEJAVU = Path("/usr/share/fonts/truetype/dejavu")
MONO = "DejaVu Sans Mono"
SMALL = ("xmines", "-rows", 3, "-columns", 8, "-mines", 2)
SAMPLE = (Path(__file__).parents[1] / "samples/glyphs-v1").read_bytes()


def button(desktop, *options, label="info", **how):
    game = desktop.start(*SMALL, "-xrm", f"*info.label: {label}", *options, **how)
    picture = game.look("info")
    assert game.finish() == ""
    return picture


def inked(picture):
    """The darkness of each pixel that has any, from the top left corner of those."""
    return from_corner({(x, y): 255 - picture.rows[y][x][0] for x, y in picture.ink()})


def from_corner(pixels):
    left, top = map(min, zip(*pixels, strict=True))
    return {(x - left, y - top): value for (x, y), value in pixels.items()}


def by_freetype(file, pixels, character, flags=freetype.FT_LOAD_TARGET_LIGHT):
    face = freetype.Face(str(file))
    face.set_pixel_sizes(0, pixels)
    face.load_char(character, flags | freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_BITMAP)
    bitmap = face.glyph.bitmap
    places = ((divmod(at, bitmap.pitch), value) for at, value in enumerate(bitmap.buffer))
    return from_corner({(x, y): value for (y, x), value in places if value})


def own_fonts(desktop, *files):
    """The environment of a user whose fontconfig knows only copies of these files."""
    folder = desktop.home / "fonts"
    folder.mkdir()
    for file in files:
        shutil.copy(file, folder)
    rules = f"<fontconfig><dir>{folder}</dir><cachedir>{desktop.home}/fc</cachedir></fontconfig>"
    (desktop.home / "fonts.conf").write_text(rules)
    return {"FONTCONFIG_FILE": desktop.home / "fonts.conf"}


def without_freetype(desktop):
    (desktop.home / "freetype.py").write_text("raise ImportError('not here')")
    return {"PYTHONPATH": desktop.home}


def test_every_way_to_name_a_font_draws_freetypes_pixels_once(desktop):
    expected = by_freetype(DEJAVU / "DejaVuSansMono.ttf", 20, "g")
    for options in (
        ("-fn", f"xft:{MONO}-15"),
        ("-fa", MONO, "-fs", 15, "-fn", "9x15"),
        ("-fa", f"xft:{MONO}:pixelsize=20", "-fs", 30),
        ("-fa", MONO, "-fs", 7.5, "-xrm", "xmines*info.faceSize: 15"),
        ("-xrm", f"*xtDefaultFont: xft:{MONO}-15"),
        ("-xrm", f"*fontSet: xft:{MONO}-15", "-xrm", "*international: true"),
    ):
        picture = button(desktop, *options, "-xrm", "*hintstyle: hintslight", label="g")
        assert inked(picture) == expected, options


def test_face_name_reaches_the_bricks_of_xcubes(desktop):
    def bricks(*options):
        game = desktop.start("xcubes", *options)
        picture = game.look("cubes")
        assert game.finish() == ""
        return picture

    assert bricks("-fa", "Serif", "-fs", 12) == bricks("-fn", "xft:Serif-12")


def test_a_display_list_draws_in_an_outline_font(desktop):
    steps = f'font "xft:{MONO}-15:hintslight"; fg black; draw-string 9,20,g'
    lines = [f"*info.displayList: {steps}", "*info.width: 30", "*info.height: 30"]
    picture = button(desktop, *(word for line in lines for word in ("-xrm", line)), label="")
    assert inked(picture) == by_freetype(DEJAVU / "DejaVuSansMono.ttf", 20, "g")


def test_the_xft_resources_count(private_desktop):
    desktop = private_desktop()

    def drawn(lines):
        desktop.xrdb(lines)
        return inked(button(desktop, "-fa", MONO, "-fs", 7.5, label="g"))

    file = DEJAVU / "DejaVuSansMono.ttf"
    unhinted = by_freetype(file, 10, "g", freetype.FT_LOAD_NO_HINTING)
    assert drawn("Xft.hinting: 0\n") == unhinted
    assert drawn("Xft.hinting: 1\nXft.hintstyle: 3\n") == by_freetype(file, 10, "g", 0) != unhinted
    assert set(drawn("Xft.antialias: false\n").values()) == {255}
    lines = "Xft.dpi: 192\nXft.hintstyle: hintslight\nXft.antialias: on\n"
    assert drawn(lines) == by_freetype(file, 20, "g")


@pytest.mark.parametrize("options, pixels", [((), 12), (("-fa", "mono:pixelsize=20"), 20)])
def test_a_character_that_the_font_lacks_comes_from_another(desktop, options, pixels):
    cjk = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
    env = own_fonts(desktop, DEJAVU / "DejaVuSansMono.ttf", cjk)
    options = (*options, "-xrm", "*hintstyle: hintslight")
    for character in "の雷한":
        picture = button(desktop, *options, label=character, env=env)
        assert inked(picture) == by_freetype(cjk, pixels, character)


def test_latin_letters_beside_an_ideograph_stay_in_the_core_font(desktop):
    plain, mixed = button(desktop), button(desktop, label="info雷")
    assert (mixed.width, mixed.height) == (plain.width + 12, plain.height)
    letters = (0, 0, plain.width - 4, plain.height)
    assert mixed.crop(*letters) == plain.crop(*letters)


def test_the_default_font_grows_with_the_scale(desktop):
    text = "0" * 20
    classic = button(desktop, label=text)
    assert len(classic.colors) == 2
    for scale in (1.25, 1.5, 1.75, 2):
        picture = button(desktop, "-magnify", scale, label=text)
        assert len(picture.colors) > 10
        assert picture.width == pytest.approx(classic.width * scale, rel=0.07)
        assert picture.height == pytest.approx(classic.height * scale, rel=0.07)


def test_core_fonts_serve_when_something_is_missing(desktop, private_desktop):
    classic = button(desktop)
    for where, env, cause in (
        (private_desktop("-extension", "RENDER"), {}, "no RENDER extension"),
        (desktop, {"PATH": os.path.dirname(sys.executable)}, "fc-match cannot be run"),
        (desktop, without_freetype(desktop), "freetype-py cannot be loaded"),
        (desktop, own_fonts(desktop), "knows no outline font"),
    ):
        options = ("-fa", "Sans", "-fn", "xft:Serif-20")
        assert button(where, *options, env=env) == classic
        assert cause in where.run(*SMALL, *options, "-explain", env=env).stdout


def test_explain_names_the_file_and_the_lines_that_lose(desktop):
    report = desktop.run(*SMALL, "-fa", f"{MONO}-9", "-fs", 20, "-fn", "9x15", "-explain").stdout
    for words in ("DejaVuSansMono.ttf", "it has a faceName", "a size of its own"):
        assert words in report


@pytest.mark.parametrize(
    "option, value, cause",
    [
        ("-fn", "xft:Sans-9000", "from 1 to 400 pixels"),
        ("-fa", "Sans:weight=fat", "fontconfig cannot read this name"),
        ("-fs", "-3", "from 1 to 100 points"),
    ],
)
def test_a_bad_name_or_size_gets_one_warning(desktop, option, value, cause):
    game = desktop.start(*SMALL, option, value)
    assert game.text("info") == "info"
    (warning,) = game.finish().splitlines()
    assert value in warning and cause in warning


def test_a_warm_cache_needs_no_freetype_and_a_bad_one_costs_only_time(desktop):
    options = ("-fa", MONO, "-fs", 14)
    cold = button(desktop, *options)
    assert button(desktop, *options, env=without_freetype(desktop)) == cold
    files = list((desktop.home / ".cache/xpygames/glyphs").iterdir())
    whole = [file.read_bytes() for file in files]
    for file, data in zip(files, whole, strict=True):
        file.write_bytes(data[:300] + bytes(len(data) - 300))
    assert button(desktop, *options) == cold
    assert [file.read_bytes() for file in files] == whole
    assert button(desktop, *options, env={"XDG_CACHE_HOME": files[0]}) == cold


def test_a_changed_font_or_rule_is_noticed(desktop):
    env = own_fonts(desktop, DEJAVU / "DejaVuSansMono.ttf")
    options = ("-fa", "any:pixelsize=20:hintslight")
    button(desktop, *options, env=env)
    shutil.copy(DEJAVU / "DejaVuSerif.ttf", desktop.home / "fonts/DejaVuSansMono.ttf")
    picture = button(desktop, *options, label="g", env=env)
    assert inked(picture) == by_freetype(DEJAVU / "DejaVuSerif.ttf", 20, "g")
    rule = '<match target="font"><edit name="antialias"><bool>false</bool></edit></match></fontc'
    rules = env["FONTCONFIG_FILE"]
    rules.write_text(rules.read_text().replace("</fontc", rule))
    assert len(button(desktop, *options, env=env).colors) == 2


@pytest.mark.parametrize("depth", [8, 16, 30])
def test_other_depths_show_the_text(private_desktop, depth):
    desktop = private_desktop(screen=f"800x600x{depth}")
    picture = button(desktop, "-fa", f"{MONO}-15:hintslight", label="g")
    expected = by_freetype(DEJAVU / "DejaVuSansMono.ttf", 20, "g")
    solid = from_corner({place: 1 for place, value in inked(picture).items() if value > 127})
    wanted = from_corner({place: 1 for place, value in expected.items() if value > 127})
    assert len(solid.keys() ^ wanted.keys()) < len(wanted) / 4


def test_drawing_new_glyphs_never_waits(tmp_path):
    with Xvfb() as server, Desktop(server.name, tmp_path) as desktop:
        link = CountingLink(server)
        process = desktop.spawn("xmines", "-seed", 1, "-fa", "Sans", "-display", link.name)
        link.serve(process)
        game = Running(desktop, process)
        game.point("R9C9")
        game.press("Shift")  # the first key from XTEST changes the keyboard, and so its map
        before, picture = link.replies, game.look("message")
        game.press("Button1")
        assert game.look("message") != picture
        assert link.replies == before


def test_the_first_version_of_the_cache_reads():
    pattern, strike = cache.decode(SAMPLE)
    glyph = strike.glyphs[ord("-")]
    assert (pattern, strike.files, strike.pixel_size) == ("sample-9", ["/sample.ttf"], 12)
    assert (glyph.width, glyph.top, glyph.advance, glyph.pixels) == (3, 4, 6, b"\x80\xff\x80\0")
    assert cache.encode(pattern, strike) == SAMPLE


@given(st.integers(0, len(SAMPLE) - 1), st.integers(1, 255))
def test_any_damage_to_the_cache_is_seen(at, change):
    for damaged in (SAMPLE[:at], SAMPLE[:at] + bytes([SAMPLE[at] ^ change]) + SAMPLE[at + 1 :]):
        with pytest.raises(ValueError):
            cache.decode(damaged)


@pytest.mark.parametrize(
    "name, resized",
    [
        ("Sans-10.5:bold", "Sans:bold:pixelsize=20"),
        ("Sans:size=9:pixelsize=3", "Sans:pixelsize=20"),
        (r"Code\-39", r"Code\-39:pixelsize=20"),
        ("sans-serif", "sans-serif:pixelsize=20"),
    ],
)
def test_a_name_takes_another_size(name, resized):
    assert names.at_pixel_size(name, 20) == resized
