"""The look that a user gets who has set nothing, and how it gives way."""

import pytest

from tests.support import ROOT, xsupermine
from tests.support.desktop import DEFAULT_LOOK, LOOK
from tests.support.manual import PROGRAMS
from tests.support.picture import BLACK, WHITE, contrast
from tests.support.xmcheat import COUNTING, run_bot, start_game
from tests.support.xsettings import announce
from xpygames.xt.text.description import parse_font_description

DARK = {"GTK_THEME": "Adwaita:dark"}


@pytest.fixture
def desktop(desktop):
    del desktop.environment[LOOK]
    return desktop


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.command)
def test_it_has_colour_and_smooth_text(desktop, program):
    game = desktop.start(program.command)
    status = game.look("message")
    assert status.ground != WHITE and contrast(status.ground, BLACK) > 15
    assert len(status.colors) > 20
    assert game.finish() == ""


def test_plain_is_black_on_white_in_the_fixed_font(desktop):
    game = desktop.start("xmines", "-xrm", "*customization: -plain")
    assert (game.text("quit"), game.look("quit").colors) == ("quit", [WHITE, BLACK])
    assert game.size("R0C0") == (24, 24)
    report = desktop.run("xmines", "-xrm", "*customization: -plain", "-explain")
    assert "there is no file" not in report.stdout


def test_a_screen_with_a_palette_gets_the_plain_look(private_desktop):
    game = private_desktop(screen="800x700x8").start("xmines", env=DEFAULT_LOOK)
    assert (game.text("quit"), game.size("R0C0")) == ("quit", (24, 24))


def test_a_users_colours_and_font_win_whole(desktop):
    desktop.xrdb("*background: #002b36\n*foreground: #93a1a1\n*font: fixed\n")
    game = desktop.start("xmines")
    for name in ("title", "quit", "movelabel", "movecount", "message"):
        assert game.look(name).colors == [(0, 0x2B, 0x36), (0x93, 0xA1, 0xA1)], name
    assert game.text("quit") == "quit"


def test_a_packagers_copy_of_the_plain_file_changes_nothing(desktop):
    copy = {"XFILESEARCHPATH": ROOT / "app-defaults/XMines"}
    first = desktop.start("xmines", "-seed", 1)
    picture = first.look()
    first.finish()
    assert desktop.start("xmines", "-seed", 1, env=copy).look() == picture


def test_the_font_is_the_desktops(desktop):
    announce(desktop, {"Gtk/FontName": "DejaVu Serif Bold 15"})
    game = desktop.start("xmcheat")
    picture = game.look("quit")
    game.finish()
    assert desktop.start("xmcheat", "-fa", "DejaVu Serif-15:bold").look("quit") == picture


@pytest.mark.parametrize(
    ("description", "name", "pixels"),
    [
        ("", "sans-serif", 40 / 3),
        ("Noto Sans,  9", "Noto Sans,sans-serif", 12),
        ("Ubuntu Bold Italic 10.5", "Ubuntu,sans-serif:italic:bold", 14),
        ("Adwaita Sans 12 @wght=400", "Adwaita Sans,sans-serif", 16),
        ("M-1:c 20px", r"M\-1\:c,sans-serif", 20),
        ("Sans 9000", "Sans,sans-serif", 96),
        ("Sans\0 12", "sans-serif", 40 / 3),
    ],
)
def test_font_descriptions(description, name, pixels):
    assert parse_font_description(description) == (name, pytest.approx(pixels))


def test_a_warm_start_needs_no_font_library_and_a_start_without_one_is_quiet(desktop):
    no_tools = {"PATH": desktop.environment["PATH"].partition(":")[0]}
    game = desktop.start("xmines", env=no_tools)
    assert (game.text("movelabel"), game.finish()) == ("Moves", "")
    desktop.start("xmines").finish()
    game = desktop.start("xmines", env=no_tools)
    assert len(game.look("message").colors) > 20
    with open(f"/proc/{game.process.pid}/maps") as maps:
        assert "freetype" not in maps.read()


def test_large_cells_give_way_to_a_large_field(desktop):
    rows = desktop.display.screen().height_in_pixels // 34
    assert desktop.start("xmines").size("R0C0") == (32, 32)
    assert desktop.start("xmines", "-rows", rows).size("R0C0") == (24, 24)


@pytest.mark.parametrize(
    ("mode", "options", "env"),
    [("-solve", (), {}), ("-solve", ("-magnify", 2), DARK), ("-cheat", (), {})],
)
def test_the_bot_wins_xsweeper(desktop, mode, options, env):
    desktop.environment |= env
    game = start_game(desktop, *options, board=COUNTING)
    game.click((0, 0))
    assert run_bot(desktop, mode)[0] == 0
    assert game.value("message", "label").startswith("Won")


@pytest.mark.parametrize("env", [{}, DARK], ids=["light", "dark"])
def test_the_bot_wins_xsupermine(desktop, env):
    game = xsupermine.start(desktop, "-scenario", "easy", deal=list(range(71, 81)), env=env)
    status, said = run_bot(desktop, "-solve", "-mines", 10)
    assert (status, said[:4]) == (0, "Won.")
    assert "won" in game.value("message", "label")


@pytest.mark.parametrize("options", [("-xrm", "*colorScheme: dark"), ("-bg", "#282a36")])
def test_a_flag_is_red_in_the_dark(desktop, options):
    game = desktop.start("xsweeper", *options)
    game.click((0, 0), "Button3")
    ground, *inks = game.look((0, 0)).inset(3).colors
    red, green, blue = max(inks)
    assert red > 2.5 * max(green, blue) and contrast(ground, (red, green, blue)) >= 3


def test_in_a_tall_window_the_field_stays_by_the_status(desktop):
    game = desktop.start("xmines", "-level", "beginner")
    width, height = game.size()
    top = game.box("cell")[1]
    game.resize(width, 2 * height)
    assert game.box("cell")[1] == top
