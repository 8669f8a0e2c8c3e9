import subprocess
from functools import partial
from pathlib import Path

import pytest

from tests.oracle.xaw import DEFAULTS, Pair
from xpygames import __version__


@pytest.fixture(scope="session")
def xaw_program(tmp_path_factory):
    program = tmp_path_factory.mktemp("xaw") / "xmines"
    source = Path(__file__).with_name("xmines_xaw.c")
    flags = [f'-DVERSION="{__version__}"', "-lXaw", "-lXt", "-lX11"]
    subprocess.run(["gcc", "-Wall", "-o", program, source, *flags], check=True)
    return program


@pytest.fixture
def xaw_pair(desktop, xaw_program):
    """Starts xmines and its twin on libXaw, with the same arguments and environment."""
    defaults = desktop.home / "installed"
    defaults.write_text(DEFAULTS)
    desktop.environment["XFILESEARCHPATH"] = defaults
    return partial(Pair, desktop, xaw_program)
