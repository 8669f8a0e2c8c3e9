"""The package as a user gets it. Nothing here uses the network; install_matrix.py does."""

import os
import re
import shutil
import sys
import tarfile
import venv
from importlib.metadata import distribution
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import ROOT, installed
from tests.support.installed import ENTRIES, GAMES, PAGES, SHARED, files_in, read_entry, succeed
from tests.support.manual import PROGRAMS


def test_the_sdist_gives_a_wheel_that_pip_installs(desktop, tmp_path):
    sdist, wheel = installed.build(tmp_path / "dist")
    with tarfile.open(sdist) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    folders = {".ci", "app-defaults", "bitmaps", "desktop", "docs", "man", "tests", "xpygames"}
    files = {".gitignore", "CHANGELOG.md", "Makefile", "PKG-INFO", "README.md", "pyproject.toml"}
    assert {name.partition("/")[0] for name in names} == folders | files
    hidden = [
        name for name in names if "/." in name and not name.startswith("tests/store/samples/")
    ]
    assert hidden + [name for name in names if "__pycache__" in name] == []
    assert {"tests/oracle/xmines_xaw.c", "tests/store/samples/v1/board.mbf"} <= names

    prefix = tmp_path / "environment"
    venv.create(prefix, symlinks=True)
    (packages,) = prefix.glob("lib/*/site-packages")
    needed = ("python-xlib", "six", "freetype-py", "chardet", "pillow", "numpy")
    for dependency in map(distribution, needed):
        for name in {file.parts[0] for file in dependency.files} - {"__pycache__", ".."}:
            (packages / name).symlink_to(dependency.locate_file(name))
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin" / "python"]
    succeed(*pip, "install", "--no-index", wheel)

    assert files_in(prefix / "share") == SHARED
    installed.check_commands(desktop, prefix / "bin")
    installed.check_pages(desktop, prefix / "bin", prefix / "share")
    check_types(desktop, prefix / "bin/python")


def check_types(desktop, python, **env):
    """mypy takes the types from the copy that this Python imports."""
    (desktop.home / "user.py").write_text("from xpygames.messages import warn\nwarn(3)\n")
    done = desktop.run("mypy", "--python-executable", python, "user.py", env=env)
    assert re.findall(r"error: .*\[(.*)\]", done.stdout) == ["arg-type"], done.stdout


def make(desktop, target, **variables):
    variables = {"PYTHON": sys.executable, "XLIB": "system"} | variables
    return desktop.run("make", "-C", ROOT, target, *map("{0[0]}={0[1]}".format, variables.items()))


def test_make_install_stages_a_tree_and_uninstall_clears_it(desktop, tmp_path):
    stage, prefix = tmp_path / "to ship", tmp_path / "opt"
    staged = stage / prefix.relative_to("/")
    assert make(desktop, "install", DESTDIR=stage, PREFIX=prefix, XLIB="auto").stderr == ""
    assert not prefix.exists()
    assert files_in(staged / "share") == SHARED
    assert files_in(staged / "bin") == set(installed.COMMANDS)
    assert os.listdir(staged / "lib/xpygames") == ["xpygames"]
    assert [name for name in files_in(stage) if b"to ship" in (stage / name).read_bytes()] == []

    staged.rename(prefix)
    installed.check_xmines(desktop, prefix / "bin")
    installed.check_pages(desktop, prefix / "bin", prefix / "share")
    venv.create(tmp_path / "bare", symlinks=True)
    check_types(desktop, tmp_path / "bare/bin/python", PYTHONPATH=prefix / "lib/xpygames")
    # The tests' Python has the checkout on its path too, so show which copy runs.
    (prefix / "lib/xpygames/xpygames/__init__.py").write_text('__version__ = "installed"\n')
    assert desktop.run(prefix / "bin/xpygames", "-version").stdout.endswith(" installed\n")

    prefix.rename(staged)
    (staged / "bin/other").touch()
    assert make(desktop, "uninstall", DESTDIR=stage, PREFIX=prefix).stderr == ""
    assert files_in(staged) == {"bin/other"}


@pytest.mark.parametrize("variable", ["PREFIX", "XLIB"])
def test_make_install_refuses_a_bad_setting(desktop, tmp_path, variable):
    done = make(desktop, "install", DESTDIR=tmp_path / "stage", **{variable: "usr"})
    assert done.returncode and done.stderr.startswith(f"{variable} must be")
    assert not (tmp_path / "stage").exists()


def test_each_game_has_a_menu_entry_and_an_icon():
    classes = {program.command: program.class_name for program in PROGRAMS}
    for game in GAMES:
        entry = read_entry(ROOT / "desktop" / f"xpygames-{game}.desktop")
        assert entry["Exec"] == entry["TryExec"] == game and game in installed.COMMANDS
        assert entry.get("StartupWMClass") == classes.get(game)
        assert entry.getboolean("Terminal") == (game not in classes)
        icon = ElementTree.parse(ROOT / "desktop" / f"{entry['Icon']}.svg").getroot()
        assert icon.tag == "{http://www.w3.org/2000/svg}svg"


def private_copy(folder, home):
    """An installation as uv tool leaves it: only its command shows, in ~/.local/bin."""
    for name in SHARED:
        place = folder / "share" / name
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / ("man" if name in PAGES else "desktop") / place.name, place)
    (folder / "share/man/man6/other.6").write_text(".TH OTHER 6\n")
    (folder / "bin").mkdir()
    command = home / ".local/bin/xpygames"
    command.parent.mkdir(parents=True, exist_ok=True)
    command.unlink(missing_ok=True)
    command.symlink_to(shutil.copy(Path(sys.executable).with_name("xpygames"), folder / "bin"))
    return command


def test_link_shows_pages_and_entries_and_follows_a_new_installation(desktop, tmp_path):
    share = tmp_path / ".local/share"
    for name, command_line in ("old", "{}/old/bin/xmines"), ("$5 a", r'"{}/\\$5 a/bin/xmines"'):
        command = private_copy(tmp_path / name, tmp_path)
        done = desktop.run(command, "link")
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.splitlines() == [f"linked {share / each}" for each in sorted(SHARED)]
        assert all((share / each).is_file() for each in SHARED)
        installed.check_pages(desktop, command.parent, tmp_path / name / "share")
        entry = read_entry(share / ENTRIES[0])
        assert entry["Exec"] == command_line.format(tmp_path)
        assert entry["TryExec"] == f"{tmp_path}/{name}/bin/xmines"
        shutil.rmtree(tmp_path / name / "share")

    done = desktop.run(command, "link")
    assert done.returncode == 1 and "are not installed there" in done.stderr
    assert desktop.run(command, "unlink").stdout.count("removed ") == len(SHARED)
    assert files_in(share) == set()
    assert desktop.run(command, "unlink").stdout == "Nothing was linked.\n"


@pytest.mark.parametrize("name", ["100%", "%f=%%", "a=b", "'\"`$x\\ ;#é\n"])
def test_a_desktop_starts_the_entry_from_any_folder_and_the_data_is_private(desktop, name):
    home = desktop.home
    assert desktop.run(private_copy(home / name, home), "link").returncode == 0
    (game := home / name / "bin/xmines").write_text('#!/bin/sh\necho $# >"$HOME/ran"\n')
    game.chmod(0o755)
    entry = home / ".local/share" / ENTRIES[0]
    for tool in (["desktop-file-validate"], ["gio", "launch"]):
        done = desktop.run(*tool, entry, env={"DBUS_SESSION_BUS_ADDRESS": "disabled:"})
        assert (done.returncode, done.stdout) == (0, ""), done.stderr
    desktop.wait_for(lambda: (home / "ran").exists() and (home / "ran").read_text() == "0\n")
    assert (home / ".local/share/xpygames").stat().st_mode & 0o777 == 0o700


def test_link_and_unlink_leave_other_files_alone(desktop, tmp_path):
    command = private_copy(tmp_path / "tool", tmp_path)
    share, data = tmp_path / ".local/share", tmp_path / "data"
    env = {"XDG_DATA_HOME": data}
    mine, broken, from_pipx = (share / page for page in PAGES[:3])
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    broken.symlink_to("nowhere")
    from_pipx.symlink_to(tmp_path / "tool/share" / PAGES[2])

    done = desktop.run(command, "link", env=env)
    assert done.returncode == 1 and f"already there: {from_pipx}\n" in done.stdout
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == [str(mine), str(broken)]
    assert files_in(share) == set(PAGES)

    (data / ENTRIES[0]).unlink()
    (data / ENTRIES[0]).write_text("edited")
    assert desktop.run(command, "unlink", env=env).returncode == 0
    assert (files_in(share), files_in(data)) == (set(PAGES[:3]), {ENTRIES[0]})
    assert (mine.read_text(), os.readlink(broken)) == ("mine", "nowhere")
