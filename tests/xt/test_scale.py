"""Any scale: where it comes from, and that the whole toolkit follows it."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.xsettings import announce
from xpygames.xt.scale import as_scale, scaled

WITH_A_BEVEL = """
from xpygames.apps.xsweeper import main
from xpygames.xt.sources import set_app_defaults
bevel = "fg #8d939c; lines 0,-1,0,0,-1,0; fg white; lines 1,-1,-1,-1,-1,1"
set_app_defaults("XSweeper", f"*message.displayList: {bevel}\\n*message.background: yellow")
main()
"""
SHADOW, LIGHT = (0x8D, 0x93, 0x9C), (0xFF, 0xFF, 0xFF)


def cell_side(desktop, *options):
    game = desktop.start("xsweeper", *options)
    side = game.size("R0C0")[0]
    assert game.finish() == ""
    return side


@given(st.integers(-500, 500), st.floats(1, 8))
def test_a_length_is_whole_and_near(length, scale):
    size = scaled(length, scale)
    assert abs(size - length * scale) <= 0.5001
    assert scaled(-length, scale) == -size
    # Widgets written for whole scales multiply.
    products = (length * as_scale(scale), as_scale(scale) * length)
    assert [(type(each), each) for each in products] == [(int, size)] * 2


def test_the_option_beats_xft_dpi_and_that_beats_xsettings(private_desktop):
    desktop = private_desktop()
    announce(desktop, {"Xft/DPI": 144 * 1024})
    assert cell_side(desktop) == 36
    for dpi, side in [("120.0", 30), ("nan", 36), ("-1", 36), ("72", 24)]:
        desktop.xrdb(f"Xft.dpi: {dpi}\n")
        assert cell_side(desktop) == side, dpi
    assert cell_side(desktop, "-magnify", "1.75") == 42


@pytest.mark.parametrize(
    ("factor", "unscaled", "dpi", "resource", "side"),
    [
        (2, None, 96, None, 48),  # Xfce
        (2, None, 96, 96, 48),  # Xfce with a custom DPI
        (2, None, -1, None, 48),
        (2, 120, 240, None, 60),  # GNOME with large text
        (2, 96, 192, 192, 48),
        (2, 96, 192, 144, 36),
        (0, 96, 144, None, 36),
    ],
)
def test_the_desktops_window_scaling_counts_once(desktop, factor, unscaled, dpi, resource, side):
    settings = {"Gdk/WindowScalingFactor": factor, "Xft/DPI": max(dpi * 1024, -1)}
    announce(desktop, settings | ({"Gdk/UnscaledDPI": unscaled * 1024} if unscaled else {}))
    assert cell_side(desktop, *(("-xrm", f"Xft.dpi: {resource}") if resource else ())) == side


@pytest.mark.parametrize("text", ["nan", "1,5", "150%", "1.2.5"])
def test_a_scale_that_is_no_number_gets_a_warning_and_the_default(desktop, text):
    desktop.xrdb("Xft.dpi: 120\n")
    game = desktop.start("xsweeper", "-magnify", text)
    assert game.size("R0C0") == (30, 30)
    assert game.finish().strip() == f'Warning: Cannot convert string "{text}" to type Float'


def test_a_scale_below_one_is_refused(desktop):
    done = desktop.run("xsweeper", "-magnify", "0.5")
    assert done.returncode == 1
    assert "magnify must be from 1 to 8, not 0.5" in done.stderr


@pytest.mark.parametrize(("scale", "line"), [(1, 1), (1.25, 1), (1.5, 2), (3, 3)])
def test_our_bevels_are_even_and_a_users_lines_are_real_pixels(desktop, scale, line):
    own = "*restart.displayList: fg red; line 3,0,3,-1"
    game = desktop.start(sys.executable, "-c", WITH_A_BEVEL, "-magnify", scale, "-xrm", own)
    rows = game.look("message").rows
    for across in (rows[-line - 1], [row[-line - 1] for row in rows]):
        assert list(across[:line]) == [SHADOW] * line
        assert list(across[-line:]) == [LIGHT] * line
        assert across[line] != SHADOW
    assert rows[-line - 1][-line - 1] != LIGHT
    assert [x for x, rgb in enumerate(game.look("restart").rows[0]) if rgb == (255, 0, 0)] == [3]


def test_labels_with_and_without_a_border_keep_a_baseline(desktop):
    game = desktop.start("xsweeper", "-magnify", 1.75)
    boxes = [game.box("minelabel"), game.box("minecount")]
    assert len({2 * y + height for _, y, _, height in boxes}) == 1


@pytest.mark.parametrize(
    ("command", "tolerance"),
    [
        *[(command, 0.04) for command in ("xmines", "xsweeper", "xsupermine", "xcubes")],
        ("xmcheat", 0.07),  # it is as wide as its text, and a glyph cannot be 7.5 pixels wide
    ],
)
def test_windows_are_in_proportion(desktop, command, tolerance):
    sizes = {}
    for dpi in (96, 120, 144, 168, 192):
        desktop.xrdb(f"Xft.dpi: {dpi}\n")
        game = desktop.start(command, *(["-level", "beginner"] if command == "xsweeper" else []))
        sizes[dpi] = [side / dpi for side in game.size()]
        assert game.finish() == ""
        assert sizes[dpi] == pytest.approx(sizes[96], rel=tolerance), dpi


def test_expert_fits_a_1080p_screen_at_144_dpi(private_desktop):
    desktop = private_desktop(screen="1920x1080x24")
    desktop.xrdb("Xft.dpi: 144\n")
    for command in ("xsweeper", "xmines"):
        game = desktop.start(command, "-level", "expert")
        (width, height), (x, y, *cell) = game.size(), game.box("R15C29")
        assert cell == [36, 36]
        assert x + 36 < width <= 1920 and y + 36 < height <= 1080 - 100  # a panel and a title bar
        game.finish()


@pytest.mark.parametrize(
    ("options", "line"),
    [((1.5,), 2), ((2,), 4), ((2.5,), 4), ((1.5, "-xrm", "*cell.Core.borderWidth: 2"), 4)],
)
def test_the_lines_between_cells_are_no_heavier_than_the_scale(desktop, options, line):
    game = desktop.start("xsweeper", "-magnify", *options)
    (x, _, width, _), (next_x, *_) = game.box("R0C0"), game.box("R0C1")
    assert next_x - x - width == line
