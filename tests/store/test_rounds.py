import json
from pathlib import Path

import pytest

from xpygames.store.files import StoreError
from xpygames.store.rounds import Result, last_rounds, record_round

SAMPLE = (Path(__file__).parent / "samples" / "v1" / "rounds.json").read_text()
RESULTS = [Result(40, 61, 212, True), Result(10, 3, 180, False)]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (tmp_path / "xpygames").mkdir()
    return tmp_path / "xpygames" / "rounds.json"


def test_the_kept_sample_is_read_and_written(path):
    path.write_text(SAMPLE)
    assert last_rounds() == RESULTS
    path.unlink()
    for result in reversed(RESULTS):
        record_round(result)
    assert json.loads(path.read_text()) == json.loads(SAMPLE)


def test_the_last_five_are_kept_with_the_newest_first(path):
    assert last_rounds() == []
    for attempts in range(7):
        record_round(Result(10, attempts, 1, False))
    assert [result.attempts for result in last_rounds()] == [6, 5, 4, 3, 2]


@pytest.mark.parametrize(
    ("good", "bad"), [("212", "-1"), ("212", '"212"'), ("player", "nobody"), ("mines", "m")]
)
def test_a_damaged_file_is_set_aside(path, good, bad):
    damaged = SAMPLE.replace(good, bad)
    path.write_text(damaged)
    record_round(RESULTS[0])
    assert last_rounds() == RESULTS[:1]
    assert damaged in [each.read_text() for each in path.parent.iterdir()]


def test_a_newer_file_is_left_alone(path):
    newer = json.dumps(json.loads(SAMPLE) | {"version": 2})
    path.write_text(newer)
    with pytest.raises(StoreError, match=r"rounds\.json"):
        record_round(RESULTS[0])
    assert path.read_text() == newer
