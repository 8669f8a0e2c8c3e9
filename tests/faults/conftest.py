import pytest

pytest.register_assert_rewrite("tests.faults.rigged")


@pytest.fixture
def shared_home(tmp_path, monkeypatch, capsys):
    """The test reads the store of the programs that it starts. A reader warns of damage."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    yield tmp_path
    assert capsys.readouterr().err == ""
