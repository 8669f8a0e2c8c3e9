"""Windows that are maximized, or tiled narrower than they ask to be."""

import pytest
from Xlib import Xatom

from tests.support import xsweeper
from tests.xaw.popups import start_twm


@pytest.mark.parametrize(
    ("states", "is_kept"),
    [
        (["MAXIMIZED_VERT", "MAXIMIZED_HORZ"], True),
        (["FULLSCREEN"], True),
        (["ABOVE"], False),
    ],
)
def test_another_level_leaves_a_maximized_window_as_it_is(private_desktop, states, is_kept):
    desktop = private_desktop()
    start_twm(desktop)  # it grants every request for a size
    game = xsweeper.start(desktop, "-geometry", "+0+0")
    atoms = [desktop.atom(f"_NET_WM_STATE_{state}") for state in states]
    game.shell.change_property(desktop.atom("_NET_WM_STATE"), Xatom.ATOM, 32, atoms)
    game.resize(900, 700)
    desktop.wait_for(lambda: game.size("form") == (900, 700), "the larger window")
    game.choose("game", "beginner")
    assert game.shape == (9, 9)
    if is_kept:
        assert (game.size(), game.size((0, 0))[0] > 48) == ((900, 700), True)
    else:
        desktop.wait_for(lambda: game.size()[0] < 400, "the smaller window")


def test_a_status_wraps_to_a_narrow_tile(desktop):
    game = desktop.start("xsupermine")
    whole = game.value("message", "label").split()
    game.resize(160, 400)
    lines = game.value("message", "label").split("\n")
    assert 6 * max(map(len, lines)) <= game.size("message")[0]
    assert lines[0].split()[0] == whole[0] and lines[-1].endswith("...")


def test_a_hidden_field_leaves_no_frame_and_gets_it_when_shown(desktop):
    game = desktop.start("xsupermine")
    size, before = game.size(), game.look()
    game.resize(120, 200)
    game.resize(*size)
    assert game.look() == before
    game.point("message")
    game.press("F3")
    game.dialog("loadbox").press("Return")
    game.choose("application", "start")
    fresh = desktop.start("xsupermine", "-scenario", "easy", "-geometry", "+700+0")
    field = (0, size[1] - 150, size[0], 150)
    assert game.look().crop(*field) == fresh.look().crop(*field)
