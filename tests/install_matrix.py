"""make check-install: three sources by three installers. It needs a package index."""

import os
import sys
import venv

import pytest

from tests.support import ROOT, installed
from tests.support.installed import ENTRIES, SHARED, read_entry, succeed

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    sdist, wheel = installed.build(tmp_path_factory.mktemp("dist"))
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{ROOT.as_uri()}"}


@pytest.fixture
def run_module(tmp_path):
    """Runs an installer in a scratch home, with the user's settings for reaching an index."""
    places = ("XDG_", "PIPX_", "UV_TOOL_", "UV_CACHE_", "PIP_CACHE_", "PYTHON")
    env = {name: value for name, value in os.environ.items() if not name.startswith(places)}
    env |= {"HOME": str(tmp_path), "PIPX_DEFAULT_BACKEND": "pip"}
    return lambda *words: succeed(sys.executable, "-m", *words, env=env, cwd=tmp_path)


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
@pytest.mark.parametrize("installer", ["pip", "pipx", "uv"])
def test_install(installer, source, sources, run_module, desktop, tmp_path):
    commands, share = tmp_path / ".local/bin", tmp_path / ".local/share"
    if installer == "pip":
        venv.create(tmp_path / "environment", symlinks=True)
        commands = tmp_path / "environment/bin"
        run_module("pip", "--python", commands / "python", "install", sources[source])
    else:
        tool = ["uv", "tool"] if installer == "uv" else ["pipx"]
        run_module(*tool, "install", "--python", sys.executable, sources[source])
    own_share = (commands / "xpygames").resolve().parents[1] / "share"

    installed.check_commands(desktop, commands)
    if installer != "uv":
        installed.check_pages(desktop, commands, own_share)

    before = {name for name in SHARED if (share / name).exists()}
    done = desktop.run(commands / "xpygames", "link")
    assert (done.returncode, done.stderr) == (0, "")
    installed.check_pages(desktop, commands, own_share)
    assert all((share / name).is_file() for name in SHARED)
    for name in ENTRIES:
        assert desktop.run(read_entry(share / name)["Exec"], "-version").returncode == 0
    assert desktop.run(commands / "xpygames", "unlink").returncode == 0
    assert {name for name in SHARED if os.path.lexists(share / name)} == before


def test_make_install_works_with_debians_own_packages(desktop, tmp_path):
    settings = ["PYTHON=/usr/bin/python3", f"PREFIX={tmp_path}/prefix", "DESTDIR=", "XLIB=system"]
    succeed("make", "-C", ROOT, "install", *settings)
    installed.check_commands(desktop, tmp_path / "prefix/bin")
    check_outline_fonts(desktop, tmp_path / "prefix/bin")


def check_outline_fonts(desktop, commands):
    report = desktop.run(commands / "xmines", "-fa", "DejaVu Sans Mono", "-explain").stdout
    assert "DejaVuSansMono.ttf" in report


def test_make_install_brings_xlib_to_a_python_without_it(desktop, tmp_path):
    venv.create(tmp_path / "bare", symlinks=True, with_pip=True)
    prefix = tmp_path / "prefix"
    settings = [f"PYTHON={tmp_path}/bare/bin/python", f"PREFIX={prefix}", "DESTDIR=", "XLIB=auto"]
    succeed("make", "-C", ROOT, "install", *settings, env=os.environ | {"HOME": str(tmp_path)})
    check_outline_fonts(desktop, prefix / "bin")
    installed.check_commands(desktop, prefix / "bin")
    installed.check_pages(desktop, prefix / "bin", prefix / "share")
