"""Pictures in cells that the scale or the window has made larger."""

import pytest

from tests.support import xcubes, xsweeper
from tests.support.picture import contrast


def flagged(desktop, *options):
    game = xsweeper.start(desktop, "-level", "beginner", *options)
    game.click((0, 0), "Button3")
    return game


def inside(game):
    picture = game.look((0, 0))
    return picture.inset(picture.width // 12)


def share_of_height(game):
    return len({y for _, y in inside(game).ink()}) / game.size((0, 0))[1]


@pytest.mark.parametrize("magnify", [1.25, 1.5, 2])
def test_a_picture_grows_with_the_scale(desktop, magnify):
    game = flagged(desktop, "-magnify", magnify)
    assert game.smooth_face((0, 0)) == "flag"
    assert 0.58 < share_of_height(game) < 0.7
    assert len(inside(game).colors) > 6


@pytest.mark.parametrize("options", [[], ["-cellsize", 32]])
def test_a_picture_grows_with_the_window_and_is_classic_again_after(desktop, options):
    game = flagged(desktop, *options)
    size, classic = game.size(), inside(game)
    assert len(classic.colors) == 2
    game.resize(1100, 1200)
    assert game.smooth_face((0, 0)) == "flag"
    assert 0.58 < share_of_height(game) < 0.7
    game.resize(*size)
    assert inside(game) == classic


@pytest.mark.parametrize("side", [16, 32, 96])
def test_a_users_picture_grows_whichever_set_it_is_in(desktop, side):
    (desktop.home / str(side)).mkdir()
    (desktop.home / f"{side}/flag.xbm").write_text(
        f"#define f_width {side}\n#define f_height {side}\n{{{'0xff,' * (side * side // 8)}}}"
    )
    game = flagged(desktop, "-magnify", 1.5, "-xrm", f"*bitmapFilePath: {desktop.home}")
    assert len(inside(game).ink(inside(game).rows[0][0])) == 26 * 26


def test_a_palette_without_render_gets_a_few_shades(private_desktop):
    desktop = private_desktop("-extension", "RENDER", screen="1024x768x8")
    game = flagged(desktop, "-magnify", 1.5)
    assert (game.smooth_face((0, 0)), len(inside(game).colors)) == ("flag", 4)
    assert contrast(*inside(game).colors[:2]) >= 4.5
    assert game.finish() == ""


def test_the_numbers_of_xcubes_turn_smooth_in_a_larger_window(desktop):
    game = xcubes.start(desktop, (3, 3, 1))
    size, classic = game.size(), game.look("cubes")
    game.resize(size[0] + 300, size[1] + 300)
    grown = game.look("cubes")
    # The first brick has no arrow, so all soft edges there are its number's.
    corners = [each.crop(0, 0, each.width // 2, each.height // 3) for each in (classic, grown)]
    assert len(corners[0].colors) < 8 and len(corners[1].colors) > 20
    game.resize(*size)
    assert game.look("cubes") == classic
