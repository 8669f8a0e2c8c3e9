import pytest

from xpygames import messages
from xpygames.play import background
from xpygames.store import database


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """The data folder, which does not exist yet."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(messages, "_said", set())
    database.news.clear()
    yield tmp_path / "data" / "xpygames"
    background.wait()
    database.news.clear()


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    """A file for property tests to write again and again."""
    return tmp_path_factory.mktemp("scratch") / "file"
