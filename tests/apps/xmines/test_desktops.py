"""xmines on today's desktops: themes, HiDPI, tiling, small screens, other keyboards and servers."""

import pytest
from Xlib.error import BadAlloc

from tests.support.picture import contrast
from tests.support.running import is_viewable
from tests.support.xmines import SEEDED_OPENING
from tests.support.xsweeper import is_lit
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import deal
from xpygames.rules.grid import Grid

TEXTS = ("title", "info", "countlabel", "mineinputcount", "quit", "movecount", "message")
GRID = Grid(6, 8)
MINES = deal(GRID, 12, Chance(3))

THEMES = {
    "none": "",
    "reverse": "*reverseVideo: on",
    "dark": "*background: #1d1f21\n*foreground: #c5c8c6",
    "dark, with dots": "*.background: #202040\n*.foreground: white",
    "dark, by class": "*Background: #102010\n*Foreground: #e0e0e0",
    "black background only": "*background: black",
    "middle grey background only": "*background: #777777",
    "light foreground only": "*foreground: #eeeeee",
    "dark foreground only, reversed": "*foreground: navy\n*reverseVideo: on",
    "single widgets": "*quit.background: navy\n*title.foreground: yellow\n*cell*background: #300",
}


def start(desktop, *options):
    return desktop.start("xmines", "-rows", 6, "-columns", 8, "-mines", 12, "-seed", 3, *options)


def assert_plays_readably(game, least=4.5, **how):
    """Bring every kind of picture onto the field, and measure each against its ground."""
    seen = set()

    def inspect():
        for cell in map(GRID.place_of, range(GRID.size)):
            face = game.face(cell, **how)
            seen.add("lit" if face == "?" and is_lit(game.look(cell)) else face)
            picture = game.look(cell).inset(2)
            ground = picture.rows[0][-1]
            inks = [color for color in picture.colors if color != ground]
            needed = min(least, 3) if face in ("flag", "wrong") else least  # so that they stay red
            assert all(contrast(ground, ink) >= needed for ink in inks), cell

    safe = [cell for cell in range(GRID.size - 1) if cell not in MINES]
    for cell in safe[:14]:
        game.click(GRID.place_of(cell))
    game.click(GRID.place_of(safe[-1]), "Button2")
    game.click(GRID.place_of(safe[-2]), "Button3")
    inspect()
    assert contrast(game.look("R0C0").ground, game.look("R5C7").ground) > 1.3
    game.click(GRID.place_of(min(MINES)))
    game.desktop.wait_for(lambda: "existed" in game.value("message", "label"))
    game.settle()
    inspect()
    assert {
        "digit0",
        "digit1",
        "digit3",
        "flag",
        "ok",
        "goal",
        "mine",
        "wrong",
        "explosion",
        "lit",
    } <= seen
    assert "?" not in seen
    for name in TEXTS:
        assert game.look(name).text_contrast >= least, name


@pytest.mark.parametrize("theme", THEMES)
def test_everything_is_readable_in_any_theme(desktop, theme):
    desktop.xrdb(THEMES[theme] + "\n")
    game = start(desktop)
    assert_plays_readably(game)
    assert game.finish() == ""


@pytest.mark.parametrize("depth", [8, 16, 30])
@pytest.mark.parametrize("reverse", ["-rv", "+rv"])
def test_other_depths(private_desktop, depth, reverse):
    game = start(private_desktop(screen=f"800x600x{depth}"), reverse)
    assert_plays_readably(game)
    assert game.finish() == ""


def test_a_full_palette_gives_the_nearest_colours(private_desktop):
    desktop = private_desktop(screen="800x600x8")
    colormap = desktop.display.screen().default_colormap
    levels = range(0, 0x10000, 0x3333)
    cube = [(r, g, b) for r in levels for g in levels for b in levels]
    with pytest.raises(BadAlloc):
        for color in [*cube, *((grey << 8,) * 3 for grey in range(3, 256, 5))]:
            colormap.alloc_color(*color)
    game = start(desktop)
    assert_plays_readably(game, least=3)
    assert game.finish() == ""


def test_a_terminals_wildcards_leave_the_game_playable(desktop):
    desktop.xrdb(
        "*font: xft:Mono:size=11\n*background: [90]#101010\n*foreground: #d0d0d0\n"
        "*geometry: 80x24\n*borderWidth: 0\n"
    )
    game = start(desktop)
    assert game.size("R5C7") == (24, 24)
    assert_plays_readably(game)
    assert sorted(game.finish().splitlines()) == [
        'Warning: Color name "[90]#101010" is not defined',
    ]


@pytest.mark.parametrize("locale", ["C", "C.UTF-8", "ja_JP.UTF-8", "nonsense"])
def test_no_locale_brings_a_warning(desktop, locale):
    game = desktop.start("xmines", "-xrm", "*hint.label: d\xe9j\xe0", env={"LC_ALL": locale})
    assert game.text("hint", desktop.glyphs("fixed", "d\xe9j\xe0")) == "d\xe9j\xe0"
    assert game.finish() == ""


def test_a_label_beyond_latin_1_takes_the_unicode_edition_of_its_font(desktop):
    word = "\u043f\u043e\u043c\u043e\u0449\u044c"
    game = desktop.start("xmines", "-xrm", f"*hint.label: {word}")
    glyphs = desktop.glyphs("-misc-fixed-medium-r-semicondensed--13-*-iso10646-1", set(word))
    assert game.text("hint", glyphs) == word


def test_one_font_line_and_one_colour_line_change_all_text(desktop):
    desktop.xrdb("*font: 10x20\n*foreground: yellow\n")
    game, glyphs = start(desktop), desktop.glyphs("10x20")
    assert [game.text(name, glyphs) for name in TEXTS[1:]] == [
        *("info", "Mine count", "12", "quit", "0", SEEDED_OPENING)
    ]
    assert {tuple(game.look(name).colors) for name in TEXTS} == {((0, 0, 0), (255, 255, 0))}
    game.click("info")
    assert game.other_shell().look("version").colors == [(0, 0, 0), (255, 255, 0)]


def test_hidpi_doubles_everything_even_with_only_the_built_in_fonts(private_desktop):
    desktop = private_desktop("-fp", "built-ins")
    plain = start(desktop)
    size, label = plain.size(), plain.look("countlabel").ink()
    assert (plain.text("message"), plain.finish()) == (SEEDED_OPENING, "")

    desktop.xrdb("Xft.dpi: 192\n")
    game = start(desktop)
    assert game.size("R0C0") == (48, 48)
    assert game.size() == tuple(2 * length for length in size)
    assert len(game.look("countlabel").colors) > 2  # an outline font
    assert game.finish() == ""

    desktop = private_desktop("-fp", "built-ins", "-extension", "RENDER")
    desktop.xrdb("Xft.dpi: 192\n")
    game = start(desktop)
    doubled = {(2 * x + dx, 2 * y + dy) for x, y in label for dx in (0, 1) for dy in (0, 1)}
    assert game.look("countlabel").ink() == doubled
    assert (game.smooth_face("R0C0"), game.finish()) == ("man+small0", "")


@pytest.mark.parametrize(
    ("dpi", "options", "size", "side"),
    [
        (100, [], 24, 16),
        (190, [], 48, None),
        (288, [], 72, None),
        (192, ["-magnify", 1], 24, 16),
        (192, ["-cellsize", 31], 31, 16),
        (192, ["-cellsize", 64], 64, 32),
        (96, ["-cellsize", 60, "-magnify", 2], 60, None),
    ],
)
def test_magnify_and_cell_size(desktop, dpi, options, size, side):
    desktop.xrdb(f"Xft.dpi: {dpi}\n")
    game = start(desktop, *options)
    assert game.size("R0C0") == (size, size)
    assert (game.face("R0C0", side=side) if side else game.smooth_face("R0C0")) == "man+small0"


def test_cells_stay_square_and_fill_a_tiling_managers_odd_sizes(desktop):
    game = desktop.start("xmines", "-seed", 1)
    game.click("R1C1")
    natural, picture = game.size(), game.look()
    for width, height in [(1013, 777), (399, 1201), (1597, 433), (641, 641)]:
        game.resize(width, height)
        side = game.size("R0C0")[0]
        assert game.size("R0C0") == game.size("R15C15") == (side, side)
        left, top, field_width, field_height = game.box("cell")
        spare = (width - field_width - 10, height - top - field_height - 5)
        assert 0 <= min(spare) < 16
        assert game.box("R15C15")[:2] == (
            left + field_width - side - 1,
            top + field_height - side - 1,
        )
        face = game.smooth_face if side > 24 else game.face
        assert (face("R0C0"), face("R15C15")) == ("digit0", "goal")
        assert game.size("message")[0] == width - 10
    game.resize(1, 1)
    game.resize(*natural)
    assert (game.look(), game.finish()) == (picture, "")


def test_a_geometry_sizes_the_cells_unless_the_user_did(desktop):
    assert desktop.start("xmines", "-geometry", "800x900").size("R0C0") == (47, 47)
    assert desktop.start("xmines", "-geometry", "800x900", "-cellsize", 20).size("R0C0") == (20, 20)


def is_in_view(game, cell):
    """Whether a click in the middle of the cell would reach it."""
    x, y, width, height = game.box(cell)
    root = window = game.desktop.root
    while child := window.translate_coords(root, x + width // 2, y + height // 2).child:
        window = child
    return window == game.window(cell)


def test_a_field_larger_than_the_screen_scrolls(private_desktop):
    desktop = private_desktop(screen="640x480x24")
    game = desktop.start("xmines", "-rows", 40, "-columns", 50, "-mines", 0)
    width, height = game.size()
    assert width <= 640
    assert height <= 480
    assert (game.size("R0C0"), is_in_view(game, "R39C49")) == ((24, 24), False)

    game.point("R3C3")
    game.press(*["Button5"] * 12, *["Shift+Button5"] * 6, *["Button7"] * 6)
    assert (is_in_view(game, "R39C49"), is_in_view(game, "R0C0")) == (True, False)
    game.click("R38C48", "Button2")
    assert (game.face("R38C48"), game.face("R39C49")) == ("flag", "goal")
    assert game.text("message").startswith("No mines nearby")  # the field leaves it in view
    game.press("Button2", *["Prior"] * 4)
    assert is_in_view(game, "R0C49")
    game.press(*["Shift+Prior"] * 4)
    assert is_in_view(game, "R0C0")

    for step in range(1, 40):
        game.press("n")
        assert is_in_view(game, (step, step))
    game.press("r")
    assert game.face("R0C0") == "man+small0"
    assert (is_in_view(game, "R0C0"), game.finish()) == (True, "")


def test_a_shrunken_window_scrolls_too(desktop):
    game = desktop.start("xmines", "-mines", 0)
    game.resize(400, 200)
    assert (game.size("R0C0"), is_in_view(game, "R15C0")) == ((16, 16), False)
    game.click("R1C1", "Next")
    game.press("Next", "Next")
    assert is_in_view(game, "R15C0")
    assert is_viewable(game.window("cell"))


@pytest.mark.parametrize("layout", ["de", "fr", "ru"])
def test_other_layouts_with_the_locks_on(private_desktop, layout):
    desktop = private_desktop()
    desktop.press("Num_Lock", "Caps_Lock")
    assert desktop.run("setxkbmap", layout).returncode == 0
    desktop.display._update_keymap(8, 248)
    game = start(desktop)
    game.click("title", "Right")
    game.press("KP_1", "Shift+KP_6")
    assert [game.face(cell) for cell in ("R0C1", "R1C1")] == ["digit1", "flag"]
    assert game.face("R1C0").startswith("man")
    game.click("mineinputcount", "End")
    game.press("BackSpace", "BackSpace", "KP_7", "KP_Enter")
    assert (game.text("mineinputcount"), game.text("movecount")) == ("7", "0")
