import pytest


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """The data folder, which does not exist yet."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "xpygames"


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    """A file for property tests to write again and again."""
    return tmp_path_factory.mktemp("scratch") / "file"
