"""The man pages and app-defaults name what the programs have, and nothing else."""

import re
import subprocess
import textwrap

import pytest

from tests.support import ROOT, manual, xsweeper
from tests.support.desktop import DEFAULT_LOOK
from tests.support.manual import PLAYERS_PAGE, PROGRAMS, SHARED_PAGES
from tests.support.terminal import TtySweeper
from xpygames.apps.xmines import XMines
from xpygames.play.stats.kinds import MINE_KINDS
from xpygames.ui.palette import MineCell
from xpygames.xt.actions import actions_of, actions_of_class
from xpygames.xt.application import Application
from xpygames.xt.connection import Connection
from xpygames.xt.core import Core
from xpygames.xt.inspect.settings import reached_specifiers, settings_of
from xpygames.xt.options import COMMON_OPTIONS, STANDARD_OPTIONS

GAME_LAYERS = ("apps", "ui")
# The pages may leave what a window says to -printresources.
TEXT_ENDINGS = ("Sentence", "Status", "Comment", "Text")

each_program = pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.command)


def declared(holder):
    return {(resource.name, resource.class_name) for resource in holder.resources.values()}


def settings(holder):
    return {pair for pair in declared(holder) if not pair[0].endswith(TEXT_ENDINGS)}


def shared(read):
    """What `read` finds in the two pages that all the games share."""
    first, second = map(read, SHARED_PAGES)
    return first | second


@pytest.fixture
def app(program, desktop, monkeypatch):
    """The program with all its widgets, in this process and not yet shown."""
    monkeypatch.setattr("os.environ", desktop.environment)
    monkeypatch.chdir(desktop.home)
    connection = Connection(desktop.name)
    app = Application(connection, program.command, program.class_name, [program.command], [])
    program(app).make_popups()
    yield app
    connection.close()


def walk(widget, path=""):
    yield path + widget.name, widget
    for child in (*widget.distinct_children, *widget.popups):
        yield from walk(child, f"{path}{widget.name}.")


def widgets_of(app):
    return [pair for shell in app.shells for pair in walk(shell)]


@pytest.mark.parametrize("page", sorted((ROOT / "man").iterdir()), ids=lambda page: page.name)
def test_mandoc_finds_nothing(page):
    lint = subprocess.run(["mandoc", "-Tlint", page], capture_output=True, text=True)
    assert (lint.stdout, lint.stderr, lint.returncode) == ("", "", 0)


def test_the_shared_page_has_the_shared_options_and_resources():
    assert shared(manual.options) == {each.flag for each in COMMON_OPTIONS + STANDARD_OPTIONS}
    cell = declared(MineCell) - declared(Core) | {("background", "Background")}
    assert shared(manual.resources) == declared(Application) | cell


@each_program
def test_a_page_has_its_programs_options_and_resources(program):
    page = f"{program.command}.6"
    assert manual.options(page) == {option.flag for option in program.options}
    assert settings(program) - manual.resources(page) == set()
    assert manual.resources(page) - declared(program) == set()


def wrong_defaults(holder, stated):
    """The resources of `holder` that start with another value than the stated one."""
    wrong = {}
    for resource in holder.resources.values():
        if resource.name in stated:
            real, _ = resource.resolve(holder.app, holder.scope)
            text = stated[resource.name]
            if real not in ([resource.converter.convert(holder.app, text)] if text else [None, ""]):
                wrong[resource.name] = (text, real)
    return wrong


@each_program
def test_a_page_states_the_real_default_of_each_resource(program, app):
    stated = manual.defaults(f"{program.command}.6")
    assert {name for name, _ in settings(program)} - stated.keys() == set()
    assert wrong_defaults(app.program, stated) == {}
    if of_widget := {name: stated[name] for name in stated.keys() - dict(declared(program))}:
        widget = dict(widgets_of(app))["xcubes.form.cubes"]
        assert of_widget.keys() <= dict(declared(widget)).keys()
        assert wrong_defaults(widget, of_widget) == {}


@pytest.mark.parametrize("program", [XMines])
def test_the_shared_page_states_the_real_defaults_of_programs_and_cells(app):
    stated = shared(manual.defaults)
    assert {name for name, _ in shared(manual.resources)} - stated.keys() == set()
    cell = dict(widgets_of(app))["xmines.form.cell.R0C0"]
    assert wrong_defaults(app, stated) | wrong_defaults(cell, stated) == {}


def test_the_shared_page_names_every_bitmap():
    folder, text = ROOT / "bitmaps", manual.section(PLAYERS_PAGE, "PICTURES")
    files = {str(path.relative_to(folder)) for path in folder.rglob("*.xbm")}
    in_cells = {f"{side}/{name}.xbm" for side in (16, 32, 96) for name in manual.pictures()}
    assert in_cells | set(re.findall(r"\\fI(\S+\.xbm)", text)) == files


@pytest.mark.parametrize("page", sorted((ROOT / "man").iterdir()), ids=lambda page: page.name)
def test_no_option_only_points_at_its_resource(page):
    options = manual.section(page.name, "OPTIONS")
    assert re.findall(r"^(?:Sets?|Turns?)\n\.BR? (\w+)", options, re.M) == []


@each_program
def test_a_page_has_its_programs_widgets_and_actions(program, app):
    page, widgets = f"{program.command}.6", widgets_of(app)
    real = {(path, widget.class_name) for path, widget in widgets}
    in_main_form = {
        pair for pair in real if pair[0].rpartition(".")[0] == f"{program.command}.form"
    }
    assert manual.widgets(page) - real == set()
    assert in_main_form - manual.widgets(page) == set()
    own = [widget for _, widget in widgets if type(widget).__module__.split(".")[1] in GAME_LAYERS]
    # The toolkit's actions are in lower case.
    names = {name for widget in own for name in actions_of(widget) if name[0].isupper()}
    names |= set(actions_of_class(program))
    assert manual.actions(page) == names - shared(manual.actions)


@pytest.mark.parametrize("program", [XMines])
def test_the_shared_page_has_only_real_actions(program, app):
    names = {name for _, widget in widgets_of(app) for name in actions_of(widget)}
    assert shared(manual.actions) <= names | set(actions_of_class(program))


@each_program
def test_the_pages_name_every_widget_resource(program, app):
    text = "".join(map(manual.source, (*SHARED_PAGES, f"{program.command}.6")))
    words = set(re.findall(r"\w+", re.sub(r"\\f[BIRP]", "", text)))
    holders = [holder for _, w in widgets_of(app) for holder in (w, w.constraints) if holder]
    names = {name for holder in holders for name, _ in settings(holder)}
    assert names - words == set()


@each_program
def test_help_lists_every_option(program, desktop):
    shown = desktop.run(program.command, "-help", env={"DISPLAY": None}).stdout
    words = set(re.findall(r"[-+]\w+", shown))
    assert {option.flag for option in program.option_table()} <= words


@pytest.mark.parametrize("look", [DEFAULT_LOOK, {}], ids=["colour", "plain"])
def test_the_xmines_examples_do_what_the_page_says(desktop, look):
    blocks = [textwrap.indent(block, " " * 10) for block in manual.examples("xmines.6")]  # as shown
    drawing = blocks.pop(2)
    (desktop.home / ".Xresources").write_text("".join(blocks))
    pasted = desktop.run("sh", "-e", input=drawing + "xrdb -merge ~/.Xresources")
    assert (pasted.returncode, pasted.stderr) == (0, "")

    game = desktop.start("xmines", "-seed", 1, env=look)
    assert game.look("quit").ground == (0x1D, 0x1F, 0x21)
    assert (0xC5, 0xC8, 0xC6) in game.look("quit").colors
    assert (game.look("R0C0").ground, game.look("R0C1").ground) == ((255, 165, 0), (255, 215, 0))
    assert game.value("restart", "label") == "new game"
    assert "DejaVu Serif" in game.value("quit", "font")

    for cell, chord in (("R5C5", "Button3"), ("R5C6", "Button2"), ("R5C7", "m")):
        game.click(cell, chord)
    assert game.look("R5C5") == game.look("R5C7") != game.look("R5C6") != game.look("R5C8")
    rows = game.look("R5C5").rows
    pink = [count for row in rows if (count := row.count((255, 105, 180)))]
    assert max(pink) > 1.5 * len(pink), "the heart is wide, where the flag is tall"
    game.press("F5", "s")
    assert (game.look("R1C0").ground, int(game.value("hintcount", "label"))) == ((255, 165, 0), 1)
    game.click("R5C8", "Ctrl+Button3")
    game.pick("hint")
    assert (int(game.value("hintcount", "label")), game.finish()) == (2, "")

    game = desktop.start("xmines", "-name", "tiny", env=look)
    assert (game.size("R7C7"), "R8C0" in game.widgets, game.finish()) == ((16, 16), False, "")


def test_the_xsweeper_examples_do_what_the_page_says(desktop):
    desktop.xrdb("".join(manual.examples("xsweeper.6")))
    game = xsweeper.start(desktop, board=xsweeper.KNOWN)
    game.hold(1, (1, 0))
    assert (game.size((0, 0)), game.sign((1, 0))) == ((32, 32), "1")
    game.release(1)
    game.click((2, 0), "Shift+Button1")
    game.click((2, 3), "space")
    assert game.signs()[2] == "F##F###"

    game.hold(3, (1, 0))
    game.hold(1)
    assert game.signs()[0] == "__#####", "a chord waits for the release"
    game.release(1)
    game.release(3)
    assert (game.signs()[0], game.finish()) == (".......", "")


@pytest.mark.parametrize("page", ["xsweeper.6", "ttysweeper.6"])
def test_the_sweepers_pages_say_how_to_share_a_table(page, desktop):
    text = (ROOT / "man" / page).read_text().replace(r"\-", "-")
    commands = dict(re.findall(r'^\.BR? "(xsweeper|ttysweeper) (-[-a-z ]+chord)"', text, re.M))
    assert len(commands) == 2
    for options in (commands["xsweeper"], ""), ("", commands["ttysweeper"]):
        size = ("-rows", 2, "-columns", 2, "-mines", 0)
        game = xsweeper.start(desktop, *size, *options[0].split())
        game.click((0, 0))
        game.finish()
        first = xsweeper.last_game(desktop)
        with TtySweeper(desktop.home, *size, *options[1].split(), XDG_DATA_HOME=None) as game:
            game.expect("0 mines")
            game.send("g")
            game.expect("Won")
            game.quit()
        second = xsweeper.last_game(desktop)
        assert first.rules != second.rules, "question marks tell the two games apart"
        category_of = MINE_KINDS["xsweeper"].category_of
        assert category_of(first.level, first.rules) == category_of(second.level, second.rules)


def test_a_picture_of_ones_own_is_centred_and_the_others_stay(desktop):
    folder = desktop.home / "pictures"
    (folder / "16").mkdir(parents=True)
    square = "#define a_width 6\n#define a_height 6\nstatic char a_bits[] = {" + "0x3f," * 6 + "};"
    (folder / "16" / "flag.xbm").write_text(square)
    game = desktop.start("xmines", "-xrm", f"*bitmapFilePath: {folder}", "-xrm", "*flagColor: red")
    game.click("R5C5", "Shift+Button1")
    game.click("R5C6", "Button3")
    rows = game.look("R5C5").rows
    red = {(x, y) for y in range(24) for x in range(24) if rows[y][x] == (255, 0, 0)}
    assert red == {(x, y) for y in range(9, 15) for x in range(9, 15)}
    assert (game.face("R5C6"), game.finish()) == ("ok", "")


def test_the_shared_examples_do_what_the_page_says(desktop):
    examples = "".join(block for page in SHARED_PAGES for block in manual.examples(page))
    desktop.xrdb(examples + "*multiClickTime: 10000\n")
    game = desktop.start("xmines", "-seed", 1)
    assert game.look("restart").ground == (173, 216, 230)
    game.click("R5C5", "Ctrl+Button1")
    assert game.face("R5C5") == "ok"
    game.press("Button3", "Button3")
    assert game.text("hintcount") == "1"
    game.press("z", "z")
    assert (game.text("hintcount"), game.finish()) == ("0", "")


@each_program
def test_every_line_of_app_defaults_reaches_something(program, app):
    reached = reached_specifiers(settings_of(app), app.database.entries)
    idle = [entry for entry in app.database.entries if entry.specifier not in reached]
    assert [entry.name for entry in idle] == []


@each_program
def test_app_defaults_leave_colours_and_fonts_to_the_user(app):
    names = {entry.specifier[-1][1].lower() for entry in app.database.entries}
    assert not names & {"background", "foreground", "font"}
