from functools import partial

import pytest

from tests.oracle.xaw import DEFAULTS, Pair, build_twin


@pytest.fixture(scope="session")
def xaw_program(tmp_path_factory):
    return build_twin(tmp_path_factory.mktemp("xaw"))


@pytest.fixture
def xaw_pair(desktop, xaw_program):
    """Starts xmines and its twin on libXaw, with the same arguments and environment."""
    defaults = desktop.home / "installed"
    defaults.write_text(DEFAULTS)
    desktop.environment["XFILESEARCHPATH"] = defaults
    return partial(Pair, desktop, xaw_program)
