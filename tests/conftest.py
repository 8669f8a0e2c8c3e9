import fcntl
import gc
import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.support import ROOT
from tests.support.desktop import FONTS, LOOK, Desktop
from tests.support.server import Xvfb

settings.register_profile("usual", derandomize=True, deadline=None, database=None)
settings.register_profile("few", settings.get_profile("usual"), max_examples=20)
settings.register_profile("long", deadline=None, database=None, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "usual"))

Desktop.may_fork = True

# Nothing of the user's desktop or language reaches a test, or a program that inherits from it.
_PERSONAL = ("XDG_", "LC_", "LANGUAGE", "GTK_", "FONTCONFIG_", "FC_", "NO_COLOR", "COLUMNS")
_PERSONAL += ("XENVIRONMENT", "XAPPLRESDIR", "XUSERFILESEARCHPATH", "PYTHONDONTWRITEBYTECODE")
for name in [name for name in os.environ if name.startswith(_PERSONAL)]:
    del os.environ[name]
os.environ.update(LANG="C.UTF-8", FONTCONFIG_FILE=FONTS, XFILESEARCHPATH=os.devnull)
os.environ[LOOK] = "-plain"
sys.dont_write_bytecode = False  # or each run, and each program in it, compiles all anew

# Under nohup or a script's &, programs would inherit ignored signals, but no handler.
for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only the tests that need no X")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    if config.option.quick:
        config.option.no_xvfb = True
        settings.load_profile("few")
        os.environ.pop("DISPLAY", None)
        sys.addaudithook(skip_at_a_server_or_compiler)


def skip_at_a_server_or_compiler(event, arguments):
    """Catch the tests that start one without a fixture, and so could not be left out before."""
    if event == "subprocess.Popen" and arguments[0] in ("Xvfb", "gcc", "make"):
        pytest.skip(f"it needs {arguments[0]}")


def pytest_xdist_auto_num_workers():
    """Take more than the cores, since a test often waits for a timer or the disk."""
    return len(os.sched_getaffinity(0)) + 1


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        with_x = {"display_name", "private_desktop"}
        items[:] = [
            item
            for item in items
            if with_x.isdisjoint(item.fixturenames) and not item.get_closest_marker("slow")
        ]
    if os.environ.get("HYPOTHESIS_PROFILE") == "long":
        for item in items:
            item.add_marker(pytest.mark.timeout(0))


def pytest_collection_finish():
    """Spare the collector, and each fork, the walk over all that is loaded by now."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def scratch_home(tmp_path_factory):
    os.environ["HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def display_name(xvfb):
    assert xvfb is not None, "the tests need Xvfb, and never use your own display"
    return f":{xvfb.display}"


@pytest.fixture
def desktop(display_name, tmp_path):
    with Desktop(display_name, tmp_path) as desktop:
        yield desktop


@pytest.fixture
def private_desktop(tmp_path):
    """Makes a desktop on a server of its own, for tests that need another kind or change it."""
    with ExitStack() as stack:

        def make(*arguments, **options):
            server = stack.enter_context(Xvfb(*arguments, **options))
            return stack.enter_context(Desktop(server.name, tmp_path))

        yield make


@pytest.fixture(scope="session")
def cube_tables(tmp_path_factory):
    """Gives an XDG_CACHE_HOME with the tables of the 4x4 box, which are built once in a run."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cube-tables"
    code = "from xpygames.solvers import solve_cubes as s; s((4,4,1), [*range(1,16),0], shortest=1)"
    with open(f"{cache}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
        subprocess.run([sys.executable, "-c", code], env=environment, cwd=ROOT, check=True)
    return str(cache)
