"""Over ssh -X each wait for the server costs a trip across the network."""

import pytest

from tests.support.desktop import Desktop
from tests.support.link import CountingLink
from tests.support.manual import PROGRAMS
from tests.support.running import Running
from tests.support.server import Xvfb
from tests.support.xsettings import announce

LIMIT = 20
NAMED_COLORS = [
    word for n in range(40) for word in ("-xrm", f"*R{n // 8}C{n % 8}.background: gray{n + 30}")
]


@pytest.fixture(params=[24, 8], ids=lambda depth: f"depth {depth}")
def start_over_link(request, tmp_path):
    with (
        Xvfb(screen=f"1280x1024x{request.param}") as server,
        Desktop(server.name, tmp_path) as desktop,
    ):

        def start(*command):
            link = CountingLink(server)
            process = desktop.spawn(*command, "-display", link.name)
            link.serve(process)
            return Running(desktop, process), link

        start.desktop = desktop
        yield start


def test_start_up_waits_seldom_whatever_the_field(start_over_link):
    large = ["xmines", "-rows", 200, "-columns", 200, "-cellsize", 4]
    dressed = ["xmines", "-fn", "9x15", "-bg", "navy", "-fg", "wheat", *NAMED_COLORS]
    for command in (
        large,
        dressed,
        ["xmines", "-magnify", 2],
        ["xcubes", "-fa", "Sans", "-fs", 11, "-xrm", "*info.label: 情報"],
        ["xmines", "-xrm", "*customization: -color"],
        *([program.command] for program in PROGRAMS),
    ):
        game, link = start_over_link(*command)
        assert 2 <= link.waits <= LIMIT, command[:7]
        assert game.finish() == ""


def test_a_dark_desktop_stays_within_the_limit(start_over_link):
    announce(start_over_link.desktop, {"Net/ThemeName": "Adwaita-dark"})
    game, link = start_over_link("xmines", "-xrm", "*customization: -color")
    assert 2 <= link.waits <= LIMIT
    assert max(game.look("R5C5").ground) < 128


def test_the_link_sees_the_waits_of_a_client_that_has_many(start_over_link):
    assert start_over_link("xmines", "-synchronous")[1].waits > 5 * LIMIT


def test_a_move_never_waits(start_over_link):
    game, link = start_over_link("xmines", "-seed", 1, "-mines", 200, *NAMED_COLORS)
    game.point("R9C9")
    game.press("Shift")  # the first key from XTEST changes the keyboard, and so its map
    before = link.replies
    game.press("Button2", "Button3", "Button3", "f", "s", "Right", "t", "Shift+Down", "Button1")
    for chord in ("Button3", "Button1"):
        game.click("restart")
        for cell in ("R1C1", "R2C2", "R1C2", "R2C1", "R0C2", "R2C0"):
            game.click(cell, chord)
    assert game.text("message").startswith("Boom")
    assert link.replies == before
