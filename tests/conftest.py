import os
import signal
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.support.desktop import Desktop
from tests.support.server import Xvfb

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.register_profile("long", deadline=None, database=None, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

Desktop.may_fork = True

os.environ.pop("GTK_THEME", None)  # for the few programs that inherit our environment

# Under nohup or a script's &, programs would inherit ignored signals, but no handler.
for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


def pytest_collection_modifyitems(items):
    if os.environ.get("HYPOTHESIS_PROFILE") == "long":
        for item in items:
            item.add_marker(pytest.mark.timeout(0))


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
