"""xmines -explain."""

import socket

import pytest
from Xlib import X

from tests.support.desktop import Desktop
from xpygames.apps.xmines import XMines
from xpygames.xt.application import Application
from xpygames.xt.connection import Connection
from xpygames.xt.inspect.explain import explain as report
from xpygames.xt.options import parse_options

OTHERS = ["*color1", "URxvt.rows", "*lines", "*scrollBar", "Xft.hinting", "*menubar.font"]


def explain(desktop: Desktop, *options):
    """What is said under each heading line."""
    done = desktop.run("xmines", "-explain", *options)
    assert (done.returncode, done.stderr) == (0, "")
    paragraphs = [text.splitlines() for text in done.stdout.split("\n\n")]
    return {lines[0]: [line.strip() for line in lines[1:]] for lines in paragraphs}


def test_with_no_lines_there_is_nothing_to_tell(desktop):
    assert explain(desktop) == {"None of your lines reach xmines (class XMines).": []}


def test_each_line_gets_its_source_and_its_fate(desktop):
    desktop.xrdb("*font: 9x15\n*ArraySize: 9\nXTerm*font: 6x10\n*borderWidth: thick\n")
    own_file = desktop.home / "XMines"
    own_file.write_text("! mine\n*font: 6x10\n*R0C1.background: red\nXMines.cellSize: 900\n")
    said = explain(desktop, "-rows", 5)
    assert said["*font: 6x10"] == [
        f"from {own_file}, line 2",
        "beaten by the later line *font: 9x15, from the server (xrdb)",
    ]
    assert said["*font: 9x15"][1].startswith("takes effect for title, info, countlabel")
    assert said["*R0C1.background: red"][1:] == ["takes effect for R0C1"]
    assert "beaten for the program by xmines.rows: 5, from option -rows" in said["*ArraySize: 9"]
    assert said["xmines.rows: 5"] == ["from option -rows", "takes effect for the program"]
    assert said["XMines.cellSize: 900"][1].endswith("cellSize must be from 4 to 256, not 900")
    assert said["*borderWidth: thick"][0] == "from the server (xrdb)"
    assert said["*borderWidth: thick"][1].endswith('string "thick" to type Dimension')
    assert not any("XTerm" in heading for heading in said)


def test_a_line_that_matches_nothing_gets_the_nearest_real_name(desktop):
    advice = {
        "XMines.cellsize": "did you mean cellSize?",
        "*cellsize": "did you mean cellSize?",
        "Xmines*rows": "did you mean XMines?",
        "XMines*restrat.label": "did you mean restart?",
        "*restart.lable": "did you mean label?",
        "XMines.restart.label": "did you mean XMines*restart*label?",
        "XMines.font": "did you mean XMines*font?",
        "XMines*frobnicate": "no widget there has such a resource",
        "XMines*quit.tap": "no widget there has such a resource",
        "XMines*quit.shadowWidth": "no widget there has such a resource",
        "XMines*digitColor9": "no widget there has such a resource",
        "XMines*quit.justifi": "no widget there has such a resource",  # 5 is no Justify
        "*quit.mines": "no widget there has such a resource; it belongs to the program",
        "XMines.level": "that is an option; the resource of -level is difficulty",
        "XMines.board": "that is an option; the resource of -board is boardFile",
        "XMines*bg": "that is an option; the resource of -bg is background",
        "XMines*toolbar.background": "there is no widget toolbar",
        "*R40C1.background": "the cells are R0C0 to R15C15",
        "*quit.callback": "callback cannot apply: only a C program can give the value, in Xt too",
        "*Text.wrap": "wrap cannot apply: a text field has one line, which scrolls with the caret",
        "*textSink.background": "background cannot apply: the Text's own background serves",
        "*quit.widht": "did you mean width?",
        "*quit.tipp": "did you mean tip?",
        "*restrat.label": "did you mean restart?",
        "*bordrWidth": "did you mean borderWidth?",
        "quit.label": "did you mean *quit*label?",
        "xmnies.rows": "did you mean xmines?",
    }
    desktop.xrdb("".join(f"{name}: 5\n" for name in [*advice, *OTHERS]))
    headings = [heading for heading, lines in explain(desktop).items() if lines]
    assert sorted(headings) == sorted(f"{name}: {text}" for name, text in advice.items())


def test_an_edit_that_was_never_loaded_is_named_with_the_command_to_run(desktop):
    desktop.xrdb("XMines.rows: 5\nXMines.columns: 5\n")
    lines = "#define SIDE 9\nXMines.rows: 5\nXMines.columns: SIDE\nXTerm*font: 6x10\n"
    (desktop.home / ".Xresources").write_text(lines)
    assert list(explain(desktop).items())[-3:] == [
        ("Lines of ~/.Xresources that the server does not hold:", []),
        ("XMines.columns: 9", []),
        ("To load them, run: xrdb -merge ~/.Xresources", []),
    ]
    assert desktop.run("xrdb", "-merge", ".Xresources").returncode == 0
    assert not any("xrdb -merge" in heading for heading in explain(desktop))


def test_a_line_cannot_steer_the_terminal(desktop):
    assert r"*hint.label: \x1b[2J" in explain(desktop, "-xrm", r"*hint.label: \033[2J")


def test_it_prints_in_an_ascii_locale_too(desktop):
    (desktop.home / "XMines").write_text("*hint.label: d\xe9j\xe0\n")
    done = desktop.run("xmines", "-explain", env={"LC_ALL": "POSIX", "PYTHONUTF8": 0})
    assert r"*hint.label: d\xe9j\xe0" in done.stdout


def test_files_that_are_not_read_are_named(desktop):
    host_file = f".Xdefaults-{socket.gethostname()}"
    (desktop.home / ".Xdefaults").write_text('XMines.rows: 5\nXTerm*font: 6x10\n#include "gone"\n')
    (desktop.home / host_file).write_text("#define FIVE 5\nXMines.columns: FIVE\n")
    said = explain(desktop)
    assert f"{desktop.home / host_file} is read as it is, without the preprocessor." in said
    assert not any("is not read" in heading for heading in said)
    assert said[f"{desktop.home}/gone: this file cannot be read"] == [
        f"included from {desktop.home}/.Xdefaults, line 3"
    ]
    desktop.xrdb("Xft.dpi: 96\n")
    (desktop.home / "XMines").write_text("*mines: 5\n")
    elsewhere = {"XENVIRONMENT": "nowhere", "XUSERFILESEARCHPATH": "nowhere"}
    text = desktop.run("xmines", "-explain", env=elsewhere).stdout
    assert "xrdb -merge ~/.Xdefaults\n    XMines.rows: 5\n\n" in text
    assert f"~/{host_file} is not read, because XENVIRONMENT" in text
    assert "~/XMines is not read, because XUSERFILESEARCHPATH" in text
    assert "XENVIRONMENT names nowhere, which cannot be read." in text


def test_a_line_that_wins_and_does_nothing_gets_its_reason(desktop):
    reasons = {
        "*quit.fromHoriz: nobody": "its Form has no child nobody",
        "*form.info.fromHoriz: hint": "it makes a loop",
        "*quit.translations: <Key>a: Explode()": "Actions not found: Explode",
        "*form.quit.baseTranslations: <Key>b: Quit()": "its translations replace them",
        "*movecount.label: 123": "only gives the width",
        "*note.label: hello": "each time that the dialog opens",
        "*beginner.leftBitmap: tick.xbm": "the tick",
        "*quit.fontSet: fixed": "only with international",
        "*beginner.menuName: zork": "there is no menu zork",
        "*menu.popupOnEntry: zork": "it shows no entry zork",
        "*tip.width: 50": "as large as its text",
        "*SimpleMenu.x: 5": "opens where it is called",
        "xmines.geometry: 80x24": "too small for its controls",
        "xmines_info.geometry: big": "not of the form",
        "XMines.rows: 5": "the option -level beats it",
        "XMines.display: :77": "use the option -display",
        "XMines.customization: -none": "there is no file XMines-none",
        "xtDefaultFont: nofont": "Cannot convert",
        "Xft.dpi: 1e2": "Cannot convert",
    }
    desktop.xrdb("".join(f"{line}\n" for line in reasons))
    said = explain(desktop, "-level", "expert")
    for line, reason in reasons.items():
        assert said[line][1].startswith("is of no use to"), line
        assert reason in said[line][1]


def test_namesakes_with_different_fates_are_told_apart(desktop):
    desktop.xrdb("*quit.bitmap: tick.xbm\n*quit.label: bye\n*menu.popupOnEntry: quit\n")
    said = explain(desktop)
    assert said["*quit.label: bye"][1:] == [
        "takes effect for menu.quit",
        "is of no use to form.quit: it shows its bitmap instead",
    ]
    assert said["*menu.popupOnEntry: quit"][1:] == ["takes effect for menu"]


# Every resource that decides how a widget looks at rest, with a value that shows.
LOOKS = {
    "x": 40,
    "width": 333,
    "height": 77,
    "borderWidth": 5,
    "background": "red",
    "borderColor": "red",
    "foreground": "navy",
    "mappedWhenManaged": "off",
    "horizDistance": 30,
    "defaultDistance": 9,
    "label": "ab",
    "font": "9x15",
    "internalHeight": 9,
    "leftBitmap": "tick.xbm",
    "cornerRoundPercent": 40,
    "string": 77,
}


@pytest.mark.parametrize(
    "widget",
    ["xmines", "*form", "*form.quit", "*mineinputcount", "*cell", "*R0C0"],
)
def test_the_verdict_is_what_the_window_does(desktop, monkeypatch, widget):
    def options(lines):
        small = ("*ArraySize: 3", "*mines: 0", "xmines.y: 20")
        return [word for line in (*small, *lines) for word in ("-xrm", line)]

    def window(*lines):
        game = desktop.start("xmines", *options(lines))
        at = game.shell.get_geometry()
        box = (at.x, at.y, at.width + 2, at.height + 2)
        pixels = desktop.root.get_image(*box, X.ZPixmap, 0xFFFFFFFF).data
        game.finish()
        return box, pixels

    monkeypatch.setattr("os.environ", desktop.environment)
    desktop.move(0, 0)
    plain, useless = window(), []
    for name, value in LOOKS.items():
        line = f"{widget}.{name}: {value}"
        connection = Connection(desktop.name)
        given = parse_options("xmines", XMines.option_table(), ["-explain", *options([line])])
        app = Application(connection, "xmines", "XMines", ["xmines"], given)
        XMines(app)
        verdict = (
            report(app, XMines.option_table(), []).partition(f"\n{line}\n")[2].partition("\n\n")[0]
        )
        connection.close()
        if "takes effect" not in verdict:
            useless.append(line)
        elif line != "xmines.mappedWhenManaged: off":  # that leaves no window to look at
            assert window(line) != plain, line
    assert window(*useless) == plain, useless


def test_values_that_equal_only_themselves_are_not_taken_for_overridden(desktop):
    lines = ["*quit.displayList: line 0,0,5,5", "*quit.fontSet: fixed", "*quit.international: on"]
    desktop.xrdb("\n".join([*lines, ""]))
    said = explain(desktop)
    assert [said[line][1:] for line in lines] == [["takes effect for quit"]] * 3


def test_a_plural_is_a_slip(desktop):
    assert "*quit.tips: did you mean tip?" in explain(desktop, "-xrm", "*quit.tips: Leave")


@pytest.mark.parametrize(
    ("names", "verdict"),
    [
        ("undo - hint", "takes effect for menu"),
        ("undo hnit x", "is of no use to menu: no menu has an entry hnit; no menu has an entry x"),
        ("a " * 101, "is of no use to menu: entries may have 100 names"),
    ],
    ids=["known", "unknown", "many"],
)
def test_the_names_in_entries_are_checked(desktop, names, verdict):
    assert [*explain(desktop, "-xrm", f"*menu.entries: {names}").values()][1][1:] == [verdict]
