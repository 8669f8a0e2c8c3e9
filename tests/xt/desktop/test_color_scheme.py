"""Dark windows on a dark desktop."""

from itertools import chain

import pytest
from hypothesis import given

from tests.support import ROOT, xsweeper
from tests.support.manual import PROGRAMS
from tests.support.mutation import mutations
from tests.support.picture import BLACK, WHITE, contrast
from tests.support.xsettings import announce
from tests.xaw.test_behaviour import wait_for_tip
from xpygames.xt.desktop.colorscheme import SETTINGS_LIMIT, desktop_scheme, parse_gtk_settings
from xpygames.xt.xrm.resourcefile import ResourceText

DARK = [(0x24, 0x26, 0x2B), (0xE3, 0xE5, 0xE8)]
LIGHT = [WHITE, BLACK]
PREFER = "[Settings]\ngtk-application-prefer-dark-theme = {}\n"
DARK_DESKTOP = {"GTK_THEME": "Adwaita:dark"}


def write_settings(folder, version, text):
    path = folder / f"gtk-{version}.0/settings.ini"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def frame(desktop, shell):
    found = shell.get_full_property(desktop.atom("_GTK_THEME_VARIANT"), desktop.atom("UTF8_STRING"))
    return found and found.value.decode()


def seen(desktop, *options, env=None):
    """A button's ground and ink, the frame asked for, and what -explain says of the scheme."""
    game = desktop.start("xmines", *options, env=env)
    colors, variant = game.look("quit").colors, frame(desktop, game.shell)
    assert game.finish() == ""
    said = desktop.run("xmines", "-explain", *options, env=env).stdout
    return colors, variant, " ".join(said.partition("The colour scheme is ")[2].split())


def test_each_source_beats_the_one_before(desktop):
    assert seen(desktop) == (LIGHT, None, "")
    path = write_settings(desktop.home / ".config", 4, "[Settings]\ngtk-theme-name=Yaru-dark\n")
    assert seen(desktop) == (DARK, "dark", f'dark. from the theme "Yaru-dark" in {path}')
    announce(desktop, {"Net/ThemeName": "Greybird"})
    assert seen(desktop) == (LIGHT, None, 'light. from the theme "Greybird" in XSETTINGS')
    path = write_settings(desktop.home / ".config", 3, PREFER.format("true"))
    assert seen(desktop) == (
        DARK,
        "dark",
        f"dark. from gtk-application-prefer-dark-theme in {path}",
    )
    env = {"GTK_THEME": "Adwaita"}
    assert seen(desktop, env=env) == (LIGHT, None, 'light. from the theme "Adwaita" in GTK_THEME')
    by_resource = seen(desktop, "-xrm", "*colorScheme: Dark ", env=env)
    assert by_resource == (DARK, "dark", "dark. from the resource colorScheme")


def test_a_dark_theme_in_xsettings_is_followed_unless_the_user_declines(desktop):
    announce(desktop, {"Net/ThemeName": "Mint-Y-Dark-Aqua"})
    assert seen(desktop)[:2] == (DARK, "dark")
    assert seen(desktop, "-xrm", "*colorScheme: light")[:2] == (LIGHT, "light")
    game = desktop.start("xmines", "-xrm", "*colorScheme: night")
    assert game.look("quit").colors == DARK
    warning = 'Warning: Cannot convert string "night" to type ColorScheme'
    assert game.finish() == f"{warning}: it must be one of auto, light, dark\n"


@pytest.mark.parametrize(
    ("options", "colors", "variant", "remark"),
    [
        (["-bg", "white"], LIGHT, "light", "your own background or foreground decides"),
        (["-fg", "#000080"], [WHITE, (0, 0, 128)], "light", "background or foreground decides"),
        (["-bg", "#000080"], [(0, 0, 128), DARK[1]], "dark", "in GTK_THEME"),
        (["-fg", "yellow"], [DARK[0], (255, 255, 0)], "dark", "in GTK_THEME"),
        (["-xrm", "*quit.background: yellow"], [(255, 255, 0), BLACK], "dark", "in GTK_THEME"),
        (["-rv"], [BLACK, WHITE], "dark", "reverseVideo is on"),
    ],
)
def test_the_users_colours_win(desktop, options, colors, variant, remark):
    look = ("-xrm", "*customization: -color", "-fn", "fixed")
    *looks, said = seen(desktop, *look, *options, env=DARK_DESKTOP)
    assert looks == [colors, variant]
    assert said.endswith(remark)


def test_a_users_line_beats_a_dark_line_but_a_packagers_copy_does_not(desktop):
    copy = desktop.home / "copy"
    copy.write_text(f'#include "{ROOT}/app-defaults/XMines"\n*okColor: red\n')
    desktop.xrdb("*digitColor1: #1447e0\n")  # the same as in the light scheme
    env = DARK_DESKTOP | {"XFILESEARCHPATH": copy}
    lines = desktop.run("xmines", "-printresources", env=env).stdout.splitlines()
    values = {line.split(":")[0].rpartition(".")[2]: line.split()[-1] for line in lines if line}
    names = ("okColor", "digitColor1", "digitColor2")
    assert [values[name] for name in names] == ["red", "#1447e0", "#6fd287"]


def is_dark_and_readable(picture):
    ground = sorted(chain(*picture.rows), key=sum)[picture.width * picture.height // 2]
    return contrast(ground, BLACK) < 4 and max(contrast(ground, c) for c in picture.colors) > 4.5


@pytest.mark.parametrize("customization", ["-plain", "-color"])
def test_dialogs_menus_and_tips_are_dark_and_the_bot_still_wins(desktop, customization):
    desktop.environment |= DARK_DESKTOP
    desktop.xrdb(f"*customization: {customization}\n*Tip.timeout: 1\n")
    game = xsweeper.start(desktop)
    assert is_dark_and_readable(desktop.look(wait_for_tip(game, "restart")))
    game.click("game")
    assert is_dark_and_readable(desktop.look(game.popup_window("game")))
    game.pick("custom", "game")
    dialog = game.dialog("customSize")
    assert is_dark_and_readable(dialog.look())
    assert frame(desktop, dialog.shell) == "dark"
    game.press("Escape")
    done = desktop.run("xmcheat", "-cheat")
    assert (done.returncode, done.stderr, game.finish()) == (0, "", "")


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.command)
def test_no_light_ornament_is_left(desktop, program):
    game = desktop.start(program.command, "-xrm", "*customization: -color", env=DARK_DESKTOP)
    texts = [w for w in game.editres.tree() if w.class_name in ("Label", "Command", "MenuButton")]
    pictures = [game.look(w.path) for w in texts if w.window and game.editres.get(w, "label")]
    assert pictures and all(map(is_dark_and_readable, pictures))
    assert game.finish() == ""


def test_dark_lines_only_replace_light_ones():
    """A pattern of its own could outrank a user's line that wins in the light scheme."""

    def patterns(*paths):
        text = ResourceText()
        for path in paths:
            assert text.read_file(str(ROOT / "app-defaults" / path))
        return {entry.name for entry in text.entries}

    for name in (f"{program.class_name}-color" for program in PROGRAMS):
        assert patterns(f"dark/{name}") <= patterns(name)
    assert patterns("dark/all") <= patterns("XMines-color")


class NoManager:
    problem = ""

    def text(self, name):
        return ""


def test_theme_names(monkeypatch):
    dark = "Adwaita:dark Breeze-Dark Materia-dark-compact HighContrastInverse Blackbird Nordic"
    light = "Adwaita Adwaita:light Arc-Darker HighContrast Nordic-Polar Yaru"
    for name in f"{dark} {light}".split():
        monkeypatch.setenv("GTK_THEME", name)
        assert desktop_scheme(NoManager()).is_dark == (name in dark.split()), name


@pytest.mark.parametrize(
    ("three", "four", "is_dark"),
    [
        ("", PREFER.format(1), True),
        (PREFER.format(0), PREFER.format(1), False),
        ("\ufeff" + PREFER.format("True ").replace("\n", "\r\n"), "", True),
        (PREFER.format(1).replace("gtk", "# gtk"), "", False),
        (PREFER.format(1).replace("Settings", "Other"), "", False),
        (PREFER.format(0) + "gtk-theme-name=Arc-Dark", "", True),
        (PREFER.format(1) + "\n" * SETTINGS_LIMIT, "", False),
    ],
    ids=["gtk 4", "both", "windows", "comment", "group", "theme", "large"],
)
def test_gtk_settings_files(monkeypatch, tmp_path, three, four, is_dark):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    write_settings(tmp_path, 3, three)
    write_settings(tmp_path, 4, four)
    assert desktop_scheme(NoManager()).is_dark == is_dark


@given(mutations(b'[Settings]\n# a\ngtk-theme-name = "\xc3\xa9"\r\n[Other]\na=b\n'))
def test_damage_in_a_settings_file_spares_what_follows(data):
    assert parse_gtk_settings(data + b"\n[Settings]\nlast=one")["last"] == "one"


@pytest.mark.parametrize(
    ("options", "color"),
    [((), (0x5A, 0x60, 0x6B)), (("-xrm", "*SmeLine.foreground: white"), WHITE)],
)
def test_the_lines_of_a_dark_menu_match_its_border_unless_set(desktop, options, color):
    game = desktop.start("xsweeper", *options, env=DARK_DESKTOP)
    game.click("game")
    menu = desktop.wait_for(lambda: game.popup_window("game"))
    game.settle()
    greyed = (132, 134, 138)  # the entries that cannot be chosen before the first move
    assert set(desktop.look(menu).colors) == {*DARK, color, greyed}
