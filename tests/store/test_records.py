import json
import shutil
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.store import game
from xpygames.rules.outcome import Outcome
from xpygames.rules.sweep import LEVELS, Rules
from xpygames.store import records, replays

LEVEL = game().level
SAMPLE = (Path(__file__).parent / "samples/v1/sweeper/records.json").read_text()
SHARES_FOLDER = [HealthCheck.function_scoped_fixture]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=3,
)


@settings(max_examples=20, suppress_health_check=SHARES_FOLDER)
@given(st.lists(st.none() | st.integers(0, 9), min_size=1, max_size=15))
def test_counts_streaks_times_and_their_replays(store, results):
    shutil.rmtree(store, ignore_errors=True)
    wins = []
    for time in results:
        outcome = Outcome.LOST if time is None else Outcome.WON
        is_record = time is not None and all(time < other for other in wins)
        assert records.record_game(game(time or 0), outcome) == is_record
        wins += [] if time is None else [time]
    runs = [len(run) for run in "".join("-" if t is None else "w" for t in results).split("-")]
    [tally] = records.read_records().values()
    assert tally[:4] == (len(results), len(wins), runs[-1], max(runs))
    assert [each.milliseconds for each in tally.times] == sorted(wins)[:5]
    assert {path.name for path in store.glob("sweeper/best/*")} == {t.replay for t in tally.times}
    assert records.best_replay(LEVEL, Rules()) == (game(min(wins)) if wins else None)
    assert replays.last_replay() == game(results[-1] or 0)


def test_a_helped_game_only_becomes_the_last_game():
    assert not records.record_game(game(is_helped=True), Outcome.WON)
    assert records.records_table() == "No games yet."
    assert replays.last_replay() == game(is_helped=True)


def test_each_rule_but_question_marks_has_its_own_records():
    for rules in (Rules(), Rules("any"), Rules(flags_win=True), Rules(safe_chord=True)):
        assert records.record_game(game(rules=rules), Outcome.WON)
    assert not records.record_game(game(rules=Rules(question_marks=True)), Outcome.WON)


def test_the_table_fits_70_columns():
    records.count_abandoned(LEVELS["intermediate"], Rules("opening", True, True))
    assert records.records_table().splitlines() == [
        "intermediate: 16x16, 40 mines",
        "  (first click opening, flagswin, safechord)",
        "  games 1, wins 0 (0%), streak 0, best streak 0",
    ]


def put(store, text):
    (store / "sweeper").mkdir(parents=True, exist_ok=True)
    (store / "sweeper/records.json").write_text(text)


def test_an_unknown_rule_survives_a_write(store):
    put(store, SAMPLE.replace('"flagswin"', '"noguess"'))
    records.count_abandoned(LEVEL, Rules())
    assert "noguess" in records.records_table()


def test_a_replay_name_cannot_leave_its_folder(store):
    put(store, SAMPLE.replace('"replay": "', '"replay": "../'))
    assert records.read_records() == {}


@settings(suppress_health_check=SHARES_FOLDER)
@given(st.data(), JSON)
def test_any_value_anywhere_is_shown_safely_or_set_aside(store, data, value):
    shutil.rmtree(store, ignore_errors=True)
    envelope = json.loads(SAMPLE)
    entry = envelope["data"][0]
    holder = data.draw(st.sampled_from([entry, entry["times"][0]]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = value
    put(store, json.dumps(envelope))
    table = records.records_table()
    assert table.replace("\n", "").isprintable()
    assert (table == "No games yet.") == (store / "sweeper/records.json.damaged-1").exists()
