"""Building the package, and checking an installed copy as its user would."""

import configparser
import subprocess
import sys
import tomllib

from tests.support import ROOT
from tests.support.desktop import DEFAULT_LOOK
from tests.support.manual import PROGRAMS
from tests.support.xmines import SEEDED_OPENING

COMMANDS = list(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"])
PAGES = [f"man/man{page.suffix[1:]}/{page.name}" for page in sorted((ROOT / "man").iterdir())]
GAMES = ["xmines", "xsweeper", "xsupermine", "xcubes", "ttysweeper"]
ENTRIES = [f"applications/xpygames-{game}.desktop" for game in GAMES]
ICONS = [f"icons/hicolor/scalable/apps/xpygames-{game}.svg" for game in GAMES]
SHARED = {*PAGES, *ENTRIES, *ICONS}


def succeed(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(folder):
    """The sdist, and a wheel made from it: only the first step reads the checkout."""
    succeed(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def read_entry(path):
    assert succeed("desktop-file-validate", path) == ""
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(path)
    return parser["Desktop Entry"]


def check_pages(desktop, commands, share):
    """man finds every page in `share`, when it has only the folder of the commands to go by."""
    found = desktop.run(
        "/usr/bin/man",
        "-w",
        *(page.rpartition("/")[2] for page in PAGES),
        env={"PATH": commands},
    )
    paths = [str((share / page).resolve()) for page in PAGES]
    assert found.stdout.splitlines() == paths, found.stderr


def check_commands(desktop, commands):
    env = {"PATH": commands}
    for command in COMMANDS:
        assert desktop.run(command, "-version", env=env).stdout.startswith(command)
    for program in PROGRAMS:
        assert desktop.start(commands / program.command, env=env).finish() == ""
    check_xmines(desktop, commands)


def check_xmines(desktop, commands):
    """It has found its app-defaults and its bitmaps."""
    game = desktop.start(commands / "xmines", "-seed", 1, env={"PATH": commands})
    assert (game.text("message"), game.face((0, 0))) == (SEEDED_OPENING, "man+small0")
    assert game.finish() == ""
    game = desktop.start(commands / "xmines", env={"PATH": commands} | DEFAULT_LOOK)
    assert game.value("form", "backgroundPixmap").startswith("gradient")
    assert game.finish() == ""
