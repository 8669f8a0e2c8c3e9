"""Every way of setting a resource reaches the windows and pixels of xmines."""

import socket

import pytest

from tests.support.desktop import COMMANDS
from tests.support.picture import BLACK, WHITE

YELLOW, NAVY = (255, 255, 0), (0, 0, 128)

BY_INSTANCE = """\
{name}.cellSize: 34
{name}.rows: 5
{name}.columns: 7
{name}.mines: 3
{name}*quit.background: yellow
{name}*quit.foreground: #000080
{name}*quit.font: 9x15
{name}*quit.label: leave
{name}.form.translations: #override <Key>F5: MarkSafe(right)
"""
BY_CLASS = """\
XMines.CellSize: 34
XMines.ArraySize: 6
XMines.Mines: 3
XMines*Command.Background: yellow
XMines*Command.Foreground: #000080
XMines*Command.Font: 9x15
XMines*Command.Label: leave
XMines.Form.Translations: #override <Key>F5: MarkSafe(right)
"""
NEEDS_CPP = "#define SIDE 5\n/* a small field */\nXMines.rows: SIDE\nXMines.columns: 4\n"


def shape(game):
    cells = [name for name in game.widgets if name[0] == "R"]
    corners = [tuple(map(int, name[1:].split("C"))) for name in cells]
    assert len(game.window("cell").query_tree().children) >= len(cells)
    return tuple(n + 1 for n in max(corners))


def through_xrdb(desktop, text):
    desktop.xrdb(text)
    return []


def through_xresources(desktop, text):
    (desktop.home / ".Xresources").write_text(text)
    return []


def through_xrm(desktop, text):
    return [word for line in text.splitlines() for word in ("-xrm", line)]


def under_a_name(desktop, text):
    desktop.xrdb(text.replace("xmines", "easy") + "xmines.rows: 9\nxmines*quit.label: wrong\n")
    return ["-name", "easy"]


@pytest.mark.parametrize("route", [through_xrdb, through_xresources, through_xrm, under_a_name])
@pytest.mark.parametrize(
    ("text", "sides"),
    [(BY_INSTANCE.format(name="xmines"), (5, 7)), (BY_CLASS, (6, 6))],
    ids=["instance", "class"],
)
def test_each_setting_by_each_route(desktop, route, text, sides):
    game = desktop.start("xmines", *route(desktop, text))
    assert game.size((1, 1)) == (34, 34)
    assert shape(game) == sides
    assert game.text("mineinputcount") == "3"
    assert game.look("quit").colors == [YELLOW, NAVY]
    assert game.text("quit", desktop.glyphs("9x15")) == "leave"
    assert game.look("title").colors == [WHITE, BLACK]
    game.point((2, 2))
    game.press("F5", "Shift+Down")
    assert (game.face((0, 1)), game.face((1, 0))) == ("ok", "flag")
    assert game.finish() == ""


def test_colour_and_font_options_reach_every_control(desktop):
    game = desktop.start("xmines", "-bg", "yellow", "-fg", "navy", "-fn", "9x15", "-mines", "12")
    glyphs = desktop.glyphs("9x15")
    for name, text in {"quit": "quit", "movelabel": "Moves", "mineinputcount": "12"}.items():
        assert game.look(name).colors == [YELLOW, NAVY]
        assert game.text(name, glyphs) == text
    assert game.look((5, 5)).ground == YELLOW
    assert game.finish() == ""


@pytest.mark.parametrize(
    ("options", "colors"), [(["-rv"], [BLACK, WHITE]), (["-rv", "+rv"], [WHITE, BLACK])]
)
def test_reverse_video(desktop, options, colors):
    game = desktop.start("xmines", *options)
    for name in ("title", "quit", "mineinputcount", "message"):
        assert game.look(name).colors == colors


@pytest.mark.parametrize(
    ("options", "name", "rows"), [([], "small", 4), (["-name", "big"], "big", 9)]
)
def test_resource_name_names_the_instance_unless_the_option_does(desktop, options, name, rows):
    desktop.xrdb("small.rows: 4\nbig.rows: 9\nxmines.rows: 6\n")
    game = desktop.start("xmines", *options, env={"RESOURCE_NAME": "small"})
    assert game.shell.get_wm_class() == (name, "XMines")
    assert shape(game) == (rows, 16)


LABELS = ("title", "countlabel", "movelabel", "hintlabel", "safelabel", "minelabel")


def lines_of_source(number):
    """Source N sets the labels from the Nth on, so that each label shows one contest's winner."""
    return "".join(f"*{name}.label: source{number}\n" for name in LABELS[number:])


def test_each_of_the_six_sources_beats_those_before_it(desktop):
    home = desktop.home
    (home / "app-defaults").mkdir()
    (home / "app-defaults" / "XMines").write_text(lines_of_source(0))
    (home / "XMines").write_text(lines_of_source(1))
    desktop.xrdb(lines_of_source(2))
    desktop.xrdb(lines_of_source(3), "-nocpp", "-screen")
    (home / f".Xdefaults-{socket.gethostname()}").write_text(lines_of_source(4))
    options = through_xrm(desktop, lines_of_source(5))
    game = desktop.start("xmines", *options, env={"XFILESEARCHPATH": f"{home}/%T/%N%S"})
    assert [game.text(name) for name in LABELS] == [f"source{n}" for n in range(6)]
    assert game.text("quit") == "quit", "the packaged file lies underneath"


def test_a_source_hides_its_stand_ins(desktop):
    home = desktop.home
    names = [".Xresources", ".Xdefaults", f".Xdefaults-{socket.gethostname()}", "environment"]
    for name, label in zip(names, LABELS, strict=False):
        (home / name).write_text(f"*{label}.label: read\n")

    def files_read(**environment):
        game = desktop.start("xmines", env=environment)
        shown = [game.text(label) for label in LABELS]
        game.finish()
        return [name for name, text in zip(names, shown, strict=False) if text == "read"]

    assert files_read() == names[1:3]
    desktop.xrdb("Other.thing: 1\n")
    assert files_read(XENVIRONMENT=home / "environment") == ["environment"]


def test_customization_picks_the_users_file(desktop):
    (desktop.home / "XMines").write_text("*quit.label: plain\n")
    (desktop.home / "XMines-color").write_text("*quit.label: colour\n")
    game = desktop.start("xmines", "-xrm", "*customization: -color")
    assert game.value("quit", "label") == "colour"


def test_xresources_goes_through_the_preprocessor(desktop):
    through_xresources(desktop, NEEDS_CPP)
    game = desktop.start("xmines")
    assert shape(game) == (5, 4)
    assert game.finish() == ""
    assert desktop.run("xrdb", "-query").stdout == "", "the server's resources are left alone"


def test_without_xrdb_such_a_file_is_left_out_with_one_line(desktop):
    through_xresources(desktop, NEEDS_CPP)
    game = desktop.start("xmines", env={"PATH": COMMANDS})
    assert shape(game) == (16, 16)
    assert game.finish() == (
        f"Warning: {desktop.home}/.Xresources is left out: "
        "it needs the preprocessor, and xrdb is not installed\n"
    )


@pytest.mark.parametrize("route", [through_xrdb, through_xresources])
def test_a_file_saved_on_windows_reads_like_a_clean_one(desktop, route):
    lines = [
        "\ufeffXMines.rows: 5 ",
        "",
        "  XMines.columns :\t4\t",
        "XMines*quit.background: Yellow ",
        "XMines*quit.font: 9x15  ",
        "XMines*quit.label: leave",
        "XMines.reverseVideo: TRUE ",
    ]
    route(desktop, "".join(f"{line}\r\n" for line in lines))
    game = desktop.start("xmines")
    assert shape(game) == (5, 4)
    assert (game.look("quit").ground, game.look("title").ground) == (YELLOW, BLACK)
    assert game.text("quit", desktop.glyphs("9x15")) == "leave"
    assert game.finish() == ""
