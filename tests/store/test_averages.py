"""The speed-solvers' averages, against worked examples and against the rule written plainly."""

from fractions import Fraction
from math import ceil, floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames.store import averages, history, records
from xpygames.store.averages import GIVEN_UP as X
from xpygames.store.averages import Average, rolling
from xpygames.store.history import Category, Entry

BOX = Category.of_box((3, 3, 1))
AVERAGED = {"averaged": 1}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("seconds", "average"),
    [
        ([12, 9, 15, 10, 11], 11_000),  # 10, 11, 12
        ([12, 9, X, 10, 11], 11_000),
        ([12, X, 15, 10, 11], 12_667),  # 11, 12, 15
        ([12, X, X, 10, 11], X),
        ([7, 7, 7, 7, 7], 7_000),
        ([*range(1, 13)], 6_500),  # 2 to 11
        ([X, *range(2, 13)], 7_500),  # 3 to 12
        ([X, X, *range(3, 13)], X),
        ([*range(1, 101)], 50_500),  # 6 to 95
        ([*[X] * 5, *range(6, 101)], 55_500),  # 11 to 100
        ([*[X] * 6, *range(7, 101)], X),
    ],
)
def test_worked_examples(seconds, average):
    assert list(rolling([1000 * each for each in seconds], len(seconds))) == [average]


@given(st.lists(st.integers(1, 30) | st.just(X), max_size=50), st.sampled_from([5, 12, 21]))
def test_each_run_follows_the_rule(times, size):
    def plainly(run):
        kept = sorted(run)[ceil(size / 20) : size - ceil(size / 20)]
        return X if X in kept else floor(Fraction(sum(kept), len(kept)) + Fraction(1, 2))

    runs = [times[start : start + size] for start in range(len(times) - size + 1)]
    assert list(rolling(times, size)) == list(map(plainly, runs))


def add(*solves):
    first = len(history.numbers("xcubes"))
    usual = Entry("", BOX, "2026-01-01", "won", 0, moves=30, figures=AVERAGED)
    changes = (each if isinstance(each, dict) else {"milliseconds": each} for each in solves)
    history.add((usual._replace(id=str(n), **each), None) for n, each in enumerate(changes, first))


@pytest.mark.parametrize(
    "spoilt",
    [
        {"result": "abandoned"},
        {"result": "abandoned", "milliseconds": 0},
        {"figures": {**AVERAGED, "paused": 1}},
        {"help": "hint"},
        {"recovered": True},
    ],
)
def test_a_solve_that_began_fairly_and_set_no_time_is_the_worst(spoilt):
    add(12_000, {"milliseconds": 1, **spoilt}, 15_000, 10_000, 11_000)
    assert averages.present(BOX) == [Average(5, 12_667)]
    assert records.best(BOX, "single").milliseconds == 10_000


@pytest.mark.parametrize(
    "other",
    [
        {"milliseconds": 0, "figures": {}},
        {"milliseconds": 0},
        {"origin": "carried", "figures": {}},
        {"help": "scramble", "figures": {}},
        {"category": Category.of_box((4, 4, 1))},
    ],
)
def test_untimed_solves_and_practice_are_in_no_list_of_times(other):
    add(12_000, {"milliseconds": 1, **other}, 15_000)
    assert averages.last_times(BOX) == [12_000, 15_000]
    assert records.best(BOX, "single").milliseconds == 12_000


def test_a_best_average_must_beat_all_earlier_ones():
    add(*[5000] * 5, *[9000] * 120, *[5000] * 5)
    assert [each.is_best for each in averages.present(BOX, True)] == [False, False, False]
    add(4000, 4000)
    assert averages.present(BOX, True)[0] == Average(5, 4667, True)
    assert [each[:2] for each in averages.bests(BOX)] == [(5, 4667), (12, 6500), (100, 8911)]
