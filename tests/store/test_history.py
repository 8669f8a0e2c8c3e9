"""Every game is kept, whatever happens to the process, the disk or the file."""

import os
import random
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.history import CATEGORY, entry, new_session, play
from tests.support.mutation import examples
from tests.support.store import BOARD, contents, exit_code, fork, game
from xpygames.play import background
from xpygames.play.history import HISTORY
from xpygames.play.recordtables import GameLines, table_lines
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move
from xpygames.store import StoreError, records
from xpygames.store.history import Filter

V1 = Path(__file__).parent / "samples" / "v1"
SHARES_FOLDER = [HealthCheck.function_scoped_fixture]


@pytest.fixture
def path(store):
    return store / "sweeper/history.sqlite"


def everything():
    return HISTORY.entries(Filter())[::-1]


def change(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def bulky(seed):
    """A replay of some 40 kB."""
    chance = random.Random(seed)
    times = sorted(chance.randrange(10**11) for _ in range(9000))
    return game(10**11, moves=tuple(Move(each, "mark", 0) for each in times))


def test_won_lost_left_and_practice_games_are_kept_with_their_replays():
    session = new_session()
    play(session, 2000, flags=True)
    play(session, 500, wins=False)
    session.new_game()
    session.game.lay(BOARD)
    session.play("open", 8)
    play(session, 3000)
    session.play_again()
    session.play("open", 0)
    session.settle()
    session.watch("history:1")
    session.moment[0] += 10
    session.advance()
    session.close()
    assert [(e.result, e.help, e.milliseconds, e.flagless) for e in everything()] == [
        ("won", "", 2000, 0),
        ("lost", "", 500, 1),
        ("abandoned", "", 0, 1),
        ("won", "", 3000, 1),
        ("lost", "board", 0, 1),
    ]
    assert [e.solved_three_bv for e in everything()] == [6, 1, 1, 6, 0]
    outcomes = [HISTORY.replay(number).end().outcome for number in range(1, 6)]
    assert outcomes == [Outcome.WON, Outcome.LOST, None, Outcome.WON, Outcome.LOST]
    assert records.read_records()[CATEGORY][:2] == (4, 2)
    with pytest.raises(StoreError, match="has no game 6"):
        session.watch("history:6")


@settings(max_examples=15, suppress_health_check=SHARES_FOLDER)
@given(st.integers(0, 400), st.randoms(use_true_random=False).map(lambda r: r.random()))
def test_means_and_no_flag_bests_are_of_the_wins_that_count(store, count, seed):
    shutil.rmtree(store, ignore_errors=True)
    chance = random.Random(seed)
    kinds = [{}] * 4 + [{"help": "hint"}, {"result": "lost"}, {"recovered": 1}, {"carried": 1}]
    games = [
        entry(chance.randint(1, 50), flagless=chance.randrange(2), **chance.choice(kinds))
        for _ in range(count)
    ]
    HISTORY.add((each, None) for each in games)
    wins = [e for e in everything() if (e.result, e.help, e.recovered) == ("won", "", False)]
    times = [each.milliseconds for each in wins if not each.carried]
    runs = [times[-n:] for n in (10, 100) if n < len(times)] + [times] * bool(times)
    averages, bests = HISTORY.summaries([CATEGORY])[CATEGORY]
    assert [each[:2] for each in averages] == [(len(run), sum(run) / len(run)) for run in runs]
    assert bests == sorted((e for e in wins if e.flagless), key=lambda e: e.milliseconds)[:5]
    assert HISTORY.last_times(CATEGORY, 20) == times[-20:]


def test_old_records_carry_over_once_and_reading_writes_nothing(store):
    shutil.copytree(V1 / "sweeper", store / "sweeper")
    before, carried = contents(store), everything()
    assert [(e.milliseconds, e.ended, e.carried) for e in carried] == [
        (2500, "2026-12-25", True),
        (1234, "2026-12-25", True),
    ]
    assert (HISTORY.replay(2), contents(store)) == (game(1234), before)
    play(new_session(), 100)
    assert everything()[:2] == carried and len(everything()) == 3
    assert records.read_records()[CATEGORY][:2] == (4, 3)


def test_version_1(store, path):
    path.parent.mkdir(parents=True)
    shutil.copy(V1 / "history.sqlite", path)
    assert [(e.result, e.help, e.carried, e.milliseconds) for e in everything()] == [
        ("won", "", True, 2500),
        ("won", "", True, 1234),
        ("won", "", False, 1000),
        ("lost", "hint", False, 700),
    ]
    assert everything()[2] == entry(number=3, has_replay=True)
    assert HISTORY.replay(3) == game(1000)
    play(new_session())
    assert HISTORY.extent() == (5, 5)


def limit_files_to(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_kill_inside_any_write_leaves_the_old_games_or_the_new(store, path, earlier):
    """The system kills a program whose file grows past a limit: here at each page in turn."""

    def work(size):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        limit_files_to(size)
        HISTORY.add([(entry(2), replay)])

    replay, seen, journals = bulky(0), set(), 0
    for size in range(100, 110_000, 4096):
        shutil.rmtree(store, ignore_errors=True)
        if earlier:
            HISTORY.add([(entry(1), game(1))])
        code = exit_code(fork(lambda size=size: work(size)))
        journals += path.with_name("history.sqlite-journal").exists()
        seen.add((code, len(everything()) - earlier))
        HISTORY.add([(entry(3), game(3))])
        assert change(path, "PRAGMA integrity_check") == [("ok",)]
    assert seen == {(-signal.SIGXFSZ, 0), (0, 1)}
    assert journals > 10 and not list(store.rglob("*damaged*"))


def test_twenty_programs_that_finish_at_once_are_all_kept_once():
    gate, opener = os.pipe()

    def work(milliseconds):
        os.close(opener)
        os.read(gate, 1)
        play(new_session(), milliseconds)
        table_lines()

    background.wait()
    pids = [fork(lambda n=n: work(1000 * n)) for n in range(20)]
    os.close(opener)
    os.close(gate)
    assert [exit_code(pid) for pid in pids] == [0] * 20
    assert sorted(each.milliseconds for each in everything()) == list(range(0, 20_000, 1000))
    assert all(HISTORY.replay(e.number).milliseconds == e.milliseconds for e in everything())


@pytest.mark.parametrize(("room", "counted"), [(0, 1), (5000, 2)])
def test_a_full_disk_costs_one_message_and_nothing_that_was_stored(path, capfd, room, counted):
    def work():
        limit_files_to(room)
        messages.say = said.append
        play(new_session())
        assert len(said) == 1 and "cannot write" in said[0]

    from xpygames import messages

    said = []
    play(new_session())
    before = path.read_bytes()
    assert exit_code(fork(work)) == 0
    assert (len(everything()), path.read_bytes()) == (1, before)
    assert records.read_records()[CATEGORY].games == counted


def test_a_newer_version_is_left_alone_and_the_records_go_on(path, capsys):
    play(new_session())
    change(path, "PRAGMA user_version = 2")
    before = path.read_bytes()
    play(new_session())
    assert "games 2, wins 2" in table_lines()[1].text
    with pytest.raises(StoreError, match="newer xpygames"):
        everything()
    assert (path.read_bytes(), capsys.readouterr().err.count("newer xpygames")) == (before, 1)


def test_a_damaged_file_is_set_aside_and_the_records_carry_over_again(store, path, capsys):
    play(new_session())
    whole = path.read_bytes()
    change(store / "other", "CREATE TABLE recipes (name)")
    damages = [b"text" * 99, whole[:5000], whole[:4096] + bytes(len(whole) - 4096)]
    damages.append((store / "other").read_bytes())
    for damage in damages:
        path.write_bytes(damage)
        play(new_session())
    assert [each.read_bytes() for each in sorted(store.rglob("*.damaged-?"))] == damages
    assert capsys.readouterr().err.count("set aside as history.sqlite.damaged-") == 4
    assert [each.carried for each in everything()] == [True] * 4 + [False]


@examples(60, suppress_health_check=SHARES_FOLDER)
@given(st.data(), st.text() | st.binary() | st.floats(allow_nan=False) | st.integers(-9, 2**62))
def test_any_value_anywhere_is_shown_safely_or_set_aside(store, path, data, value):
    shutil.rmtree(store, ignore_errors=True)
    shutil.copytree(V1 / "sweeper", store / "sweeper")
    shutil.copy(V1 / "history.sqlite", path)
    table = data.draw(st.sampled_from(["games", "categories", "replays"]))
    columns = [row[1] for row in change(path, f"PRAGMA table_info({table})")[1:]]
    change(path, f"UPDATE {table} SET {data.draw(st.sampled_from(columns))} = ?", value)
    assert all(line.text.isprintable() for line in [*table_lines(), *GameLines()[:9]])
    try:
        assert HISTORY.replay(2) == game(1234)
    except StoreError as problem:
        assert table == "replays" and "game 2" in str(problem)


def test_the_limit_drops_the_oldest_replays_and_then_games_but_no_best(path):
    replay = bulky(1)
    HISTORY.add([(entry(1, flagless=1), replay)], megabytes=1)
    HISTORY.add([(entry(), replay)] * 30)
    kept = [each.has_replay for each in everything()]
    assert len(kept) == 31 and kept[0] and kept[1:] == sorted(kept[1:]) and 15 < sum(kept) < 28
    assert 900_000 < path.stat().st_size <= 10**6
    HISTORY.add([(entry(), None)] * 15_000)
    count, newest = HISTORY.extent()
    assert (newest, HISTORY.replay(1)) == (15_031, replay) and 5000 < count < 15_000
    assert path.stat().st_size <= 10**6
