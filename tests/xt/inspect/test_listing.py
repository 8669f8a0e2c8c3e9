"""The option -printresources."""

import re

import pytest

from tests.support.manual import PROGRAMS

THEME = r"""
*background: #1d1f21
*Command.foreground: orange
*hint.label: \ it's /* a\\b \"\n  \033déjà\040
*R0C1.background: red
*borderWidth: thick
*seed: 1
! Left to itself it has one shade under the man and another elsewhere.
*digitColor0: black
XTerm*font: 6x10
"""


def listing(desktop, command, *options, **how):
    done = desktop.run(command, "-printresources", *options, **how)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def uncommented(text):
    return re.sub(r"(?m)^!(?! \S|$)", "", text)


def picture(desktop, command, lines, *options):
    (desktop.home / "lines").write_text(lines)
    desktop.move(0, 0)
    game = desktop.start(command, "-geometry", "+50+50", *options, env={"XENVIRONMENT": "lines"})
    return game.look().rows, game.finish()


@pytest.mark.parametrize("command", [program.command for program in PROGRAMS])
def test_the_file_gives_the_same_window_also_with_every_value_fixed(desktop, command):
    (desktop.home / "theme").write_text(THEME)
    text = listing(desktop, command, "-fn", "9x15", env={"XENVIRONMENT": "theme"})
    first, _ = picture(desktop, command, THEME, "-fn", "9x15")
    assert picture(desktop, command, text) == (first, "")
    assert picture(desktop, command, uncommented(text)) == (first, "")


def test_it_has_present_values_and_none_of_another_programs(desktop):
    desktop.xrdb(THEME)
    text = listing(desktop, "xmines", "-magnify", 2, "-level", "expert")
    values = dict(re.findall(r"(?m)^!(\S+): *(.*)", text))
    assert values["xmines.columns"] == "30"
    assert values["xmines.form.quit.internalWidth"] == "8"
    assert values["xmines.form.quit.foreground"] == "orange"
    assert values["xmines.form.quit.fromHoriz"] == "hint"
    assert values["xmines.form.title.label"] == "XMines %v"
    assert values["xmines.form.cell.R0C1.background"] == "red"
    assert values["xmines.form.cell.Core.background"] == "#1d1f21"
    assert "XTerm" not in text
    assert "\033" not in text


def test_it_passes_through_xrdb_and_its_preprocessor(desktop):
    (desktop.home / "theme").write_text(THEME)
    text = listing(desktop, "xmines", env={"XENVIRONMENT": "theme"})
    first, _ = picture(desktop, "xmines", THEME)
    for version in (text, uncommented(text)):
        (desktop.home / "printed").write_text(version)
        assert desktop.run("xrdb", "-load", "printed").stderr == ""
        assert picture(desktop, "xmines", "") == (first, "")


@pytest.mark.parametrize("command", [program.command for program in PROGRAMS])
def test_the_start_for_a_theme_is_short_and_sets_nothing(desktop, command):
    text = listing(desktop, command, "theme")
    assert 15 < len(text.splitlines()) <= 72
    assert all(line.startswith("!") for line in text.splitlines() if line)
    assert "'" not in text and "/*" not in text  # these would upset the preprocessor of xrdb
    assert picture(desktop, command, uncommented(text))[1] == ""


def test_each_kind_of_line_of_the_theme_works_once_it_is_edited(desktop):
    text = listing(desktop, "xmines", "Theme")
    edits = {"Command.background": "#102030", "cellSize": "37", "form.quit.label": "go on home"}
    for name, value in edits.items():
        text, count = re.subn(rf"(?m)^!(XMines\*{name}:).*", rf"\1 {value}", text)
        assert count == 1
    desktop.xrdb(text, "-cpp", "cpp")
    game = desktop.start("xmines")
    assert game.look("quit").colors[0] == (0x10, 0x20, 0x30)
    assert game.size("R0C0") == (37, 37)
    assert game.size("quit")[0] > game.size("restart")[0]
