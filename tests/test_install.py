"""The package as a user gets it: installed into a new environment, and run from elsewhere."""

import subprocess
import sys
import tomllib

import pytest

from tests.support import ROOT
from tests.support.manual import PROGRAMS


@pytest.mark.timeout(600)
def test_every_command_and_page_works_after_pip_install(desktop, tmp_path):
    prefix = tmp_path / "environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", prefix], check=True)
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin" / "python"]
    subprocess.run([*pip, "install", "--quiet", ROOT], check=True)
    installed = {"PATH": f"{prefix / 'bin'}:/usr/bin:/bin"}

    for command in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]:
        assert desktop.run(command, "-version", env=installed).stdout.startswith(command)
    for page in (ROOT / "man").iterdir():
        found = desktop.run("man", "-w", page.suffix[1:], page.stem, env=installed)
        assert found.stdout.startswith(str(prefix)), page
    assert "cellSize" in desktop.run("man", "xmines", env=installed).stdout
    for program in PROGRAMS:
        assert desktop.start(prefix / "bin" / program.command, env=installed).finish() == ""

    game = desktop.start(prefix / "bin" / "xmines", env=installed)
    assert (game.text("message"), game.face((0, 0))) == ("No mines nearby", "man+small0")
