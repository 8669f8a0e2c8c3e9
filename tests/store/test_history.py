"""Every game is kept, whatever happens to the process, the disk or the file."""

import os
import random
import resource
import shutil
import signal
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import HealthCheck, given
from hypothesis import strategies as st

from tests.support.history import CATEGORY, add, entry, filed, new_session, play
from tests.support.mutation import examples
from tests.support.store import BOARD, contents, exit_code, fork, game
from xpygames.play import background
from xpygames.play.stats.recordtables import PAGES, GameLines, table_lines
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move
from xpygames.store import (
    StoreError,
    database,
    history,
    historylimit,
    historyreplays,
    records,
    schema,
)
from xpygames.store.history import Filter

SHARES_FOLDER = [HealthCheck.function_scoped_fixture]


@pytest.fixture
def path(store):
    return store / "history.sqlite"


@pytest.fixture
def backup(store):
    return store / "history-backup.sqlite"


def first_page():
    return PAGES["tables"](entry().category, " ").lines


def change(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def times():
    return [each.milliseconds for each in filed()]


def add_wins(*milliseconds):
    for each in milliseconds:
        add(entry(each), replay=game(each))


def tally():
    [table] = records.tables("xsweeper", ["time"])
    return table.tally


def set_aside(store):
    return {each.name: each.read_bytes() for each in store.glob("*.damaged-?")}


def bulky(seed):
    """A replay of some 40 kB."""
    chance = random.Random(seed)
    moments = sorted(chance.randrange(10**11) for _ in range(9000))
    return game(10**11, moves=tuple(Move(each, "mark", 0) for each in moments))


def test_won_lost_left_and_practice_games_are_kept_with_their_replays(store):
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
    assert [(e.result, e.help, e.milliseconds, e.flagless) for e in filed()] == [
        ("won", "", 2000, 0),
        ("lost", "", 500, 1),
        ("abandoned", "", 0, 1),
        ("won", "", 3000, 1),
        ("lost", "board", 0, 1),
    ]
    assert [e.figures["solved_three_bv"] for e in filed()] == [6, 1, 1, 6, 0]
    outcomes = [historyreplays.replay_of(each).end().outcome for each in filed()]
    assert outcomes == [Outcome.WON, Outcome.LOST, None, Outcome.WON, Outcome.LOST]
    assert tally()[:2] == (4, 2)
    assert not list((store / "unfinished").iterdir())
    with pytest.raises(StoreError, match="has no game 6"):
        session.watch("history:6")


def test_a_game_is_filed_once():
    once = entry()
    assert (add(once, once), add(once), len(filed())) == ([1, None], [None], 1)


def test_reading_makes_no_file(store):
    assert (filed(), history.extent("xmines"), list(history.pages(Filter()))) == ([], (0, 0), [])
    assert [line.text for line in table_lines("xcubes")] == ["No games yet."]
    assert not store.exists()


def test_the_list_has_one_programs_games_and_stays_as_it_was_opened():
    others = (CATEGORY, CATEGORY._replace(game="xmines"), CATEGORY._replace(mines=2))
    add(*(entry(category=others[n % 3]) for n in range(30)), entry(origin="last"))
    lines = GameLines("xsweeper")
    add(entry())
    numbers = [int(line.text.split()[0]) for line in lines[:3] + lines[17:99]]
    assert (len(lines), numbers) == (20, [30, 28, 27, 4, 3, 1])


def test_pages_hold_every_game_once_whatever_gaps_the_numbers_have():
    add(*(entry(n) for n in range(1100)), entry(1100, number=2**62))
    pages = list(history.pages(Filter()))
    assert [each.milliseconds for page in pages for each in page] == list(range(1101))
    assert max(map(len, pages)) <= 500
    last = [each.milliseconds for page in history.pages(Filter(), 2) for each in page]
    assert last == [1099, 1100]


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_kill_inside_any_write_leaves_the_old_games_or_the_new(store, path, backup, earlier):
    """The system kills a program whose file grows past a limit: here at every few pages."""

    def work(size):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        history.add([(entry(2), packed)])

    packed, seen = historyreplays.pack_replay("xsweeper", bulky(0)), set()
    for size in (100, 600, 4200, *range(8300, 150_000, 8192)):
        shutil.rmtree(store, ignore_errors=True)
        add_wins(*[1] * earlier)
        code = exit_code(fork(lambda size=size: work(size)))
        seen.add((code, len(filed()) - earlier))
        add_wins(3)
        for each in (path, backup):
            assert change(each, "PRAGMA integrity_check") == [("ok",)]
            assert change(each, "SELECT count(*) FROM replays") == [(len(filed()),)]
        assert change(path, "PRAGMA journal_mode") == [("wal",)]
        assert not set_aside(store)
    assert seen - {(-signal.SIGXFSZ, 1)} == {(-signal.SIGXFSZ, 0), (0, 1)}


def test_a_history_whose_maker_was_killed_at_once_still_gets_its_log(store, path):
    store.mkdir(parents=True)
    change(path, "PRAGMA auto_vacuum = FULL")
    add_wins(1)
    assert change(path, "PRAGMA journal_mode") == [("wal",)]


def test_twenty_programs_that_finish_at_once_are_all_kept_once():
    gate, opener = os.pipe()

    def work(milliseconds):
        os.close(opener)
        os.read(gate, 1)
        play(session := new_session(), milliseconds)
        while session.filer.seconds_to_wake is not None:
            session.moment[0] += 10
            session.settle()
        table_lines("xsweeper")

    background.wait()
    pids = [fork(lambda n=n: work(1000 * n)) for n in range(20)]
    os.close(opener)
    os.close(gate)
    assert [exit_code(pid) for pid in pids] == [0] * 20
    assert sorted(times()) == list(range(0, 20_000, 1000))
    assert all(historyreplays.replay_of(e).milliseconds == e.milliseconds for e in filed())
    assert tally() == (20, 20, 20, 20)


# What is not damage


def test_a_newer_version_is_left_alone(store, path):
    add_wins(1)
    change(path, f"PRAGMA user_version = {schema.VERSION + 1}")
    before = path.read_bytes()
    for attempt in (filed, tally, lambda: add_wins(2)):
        with pytest.raises(StoreError, match="newer xpygames"):
            attempt()
    assert (path.read_bytes(), set_aside(store)) == (before, {})


def test_another_database_is_left_alone(store, path):
    store.mkdir(parents=True)
    change(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="some other database"):
        add_wins(1)
    assert path.read_bytes() == before


@pytest.mark.parametrize("transaction", [database.read, database.write])
@pytest.mark.parametrize("code", ["IOERR", "CORRUPT", "NOTADB", "ERROR", None])
def test_a_passing_error_sets_nothing_aside(store, transaction, code):
    problem = sqlite3.DatabaseError("once") if code else TypeError("once")
    problem.sqlite_errorcode = getattr(sqlite3, f"SQLITE_{code}", None)
    problems = [problem]

    def work(connection):
        if problems:
            raise problems.pop()
        return "done"

    add_wins(1, 2)
    if code in ("CORRUPT", "NOTADB"):
        assert transaction(work) == "done"
    else:
        with pytest.raises(StoreError if code else TypeError):
            transaction(work)
    assert (times(), set_aside(store), database.news) == ([1, 2], {}, [])


@pytest.mark.parametrize("table", schema.TABLES)
def test_an_added_column_changes_nothing(store, path, backup, capsys, table):
    add_wins(1)
    change(path, f"ALTER TABLE {table} ADD COLUMN remark TEXT")
    add_wins(2)
    assert (times(), tally(), historyreplays.replay_of(filed()[1])) == (
        [1, 2],
        (2, 2, 2, 2),
        game(2),
    )
    assert change(backup, "SELECT count(*) FROM games") == [(2,)]
    assert (set_aside(store), capsys.readouterr().err) == ({}, "")


@pytest.mark.parametrize(
    "column", ["ended", "result", "milliseconds", "par", "moves", "help", "origin", "figures"]
)
def test_an_odd_cell_costs_its_row_with_a_message(path, capsys, column):
    add_wins(1, 2, 3)
    change(path, f"UPDATE games SET {column} = x'00ff' WHERE number = 2")
    assert times() == [1, 3]
    [table] = records.tables("xsweeper", ["time"])
    assert [each.milliseconds for each in table.bests["time"]] == [1, 3]
    assert (table.tally.wins, table.averages[-1].par) == (table.tally.games, 6)
    [message] = capsys.readouterr().err.splitlines()
    assert "game 2" in message and column in message


ODD = st.text() | st.binary() | st.floats(allow_nan=False) | st.integers(-9, 2**62)


@pytest.mark.parametrize(
    ("table", "column"), [(t, column) for t in schema.TABLES for column in schema.columns_of(t)]
)
@examples(6, suppress_health_check=SHARES_FOLDER)
@given(value=ODD)
def test_any_value_in_any_column_is_shown_safely(store, path, table, column, value):
    def fill(db):
        db.execute("INSERT INTO earlier_counts VALUES (1, 3, 2, 1, 2)")
        db.execute("INSERT INTO settings VALUES ('megabytes', 5)")
        history.insert(db, entry(1), historyreplays.pack_replay("xsweeper", game(1)))
        history.insert(db, entry(2, category=CATEGORY._replace(mines=2)), None)

    shutil.rmtree(store, ignore_errors=True)
    database.write(fill)
    with suppress(sqlite3.IntegrityError):  # SQLite itself guards the keys
        first = f"SELECT min(rowid) FROM {table}"
        change(path, f"UPDATE {table} SET {column} = ? WHERE rowid = ({first})", value)
    lines = [*table_lines("xsweeper"), *GameLines("xsweeper")[:9]]
    assert all(line.text.isprintable() for line in lines)
    assert any(each.category.mines == 2 for page in history.pages(Filter()) for each in page)
    try:
        assert all(historyreplays.replay_of(each) == game(1) for each in filed() if each.has_replay)
    except StoreError as problem:
        assert table == "replays" and "game 1" in str(problem)
    historylimit.enforce()
    assert add(entry(3)) != [None] and not set_aside(store)


# Real damage

DAMAGES = {
    "text": lambda whole: b"text" * 99,
    "cut in the header": lambda whole: whole[:50],
    "cut after a page": lambda whole: whole[:4096],
    "cut in a page": lambda whole: whole[:5000],
    "cut in half": lambda whole: whole[: len(whole) // 2],
    "zeros": lambda whole: whole[:4096].ljust(len(whole), b"\0"),
}


def spoil(path, damage):
    path.write_bytes(spoilt := DAMAGES[damage](path.read_bytes()))
    return spoilt


@pytest.mark.parametrize("reads_first", [False, True])
@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_history_is_set_aside_and_restored(store, path, capsys, damage, reads_first):
    add_wins(1, 2)
    spoilt = spoil(path, damage)
    assert not reads_first or times() == [1, 2]
    add_wins(3)
    assert [historyreplays.replay_of(each) for each in filed()] == [game(1), game(2), game(3)]
    assert set_aside(store) == {"history.sqlite.damaged-1": spoilt}
    aside, restored = capsys.readouterr().err.splitlines()
    assert "set aside as history.sqlite.damaged-1" in aside
    assert "up to game 2 of 2026-03-01 12:00:00; a game that it had after that one" in restored
    assert restored.endswith(first_page()[1].text)


@pytest.mark.parametrize("loss", [os.remove, lambda path: os.truncate(path, 0)])
def test_a_deleted_or_emptied_history_is_restored(store, path, capsys, loss):
    add_wins(1, 2)
    assert times() == [1, 2]
    loss(path)
    assert (times(), tally(), set_aside(store)) == ([1, 2], (2, 2, 2, 2), {})
    [message] = capsys.readouterr().err.splitlines()
    assert "restored the history" in message and "up to game 2" in message


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_backup_is_set_aside_and_made_again(store, path, backup, damage):
    add_wins(1, 2)
    spoilt = spoil(backup, damage)
    add_wins(3)
    assert set_aside(store) == {"history-backup.sqlite.damaged-1": spoilt}
    path.unlink()
    assert times() == [1, 2, 3]


@pytest.mark.parametrize("damage", DAMAGES)
def test_with_both_damaged_it_begins_again_and_says_so(store, path, backup, capsys, damage):
    add_wins(1, 2)
    spoilt = {f"{each.name}.damaged-1": spoil(each, damage) for each in (path, backup)}
    add_wins(3)
    assert (times(), set_aside(store)) == ([3], spoilt)
    assert capsys.readouterr().err.count("the history begins again") == 1


def test_a_backup_that_is_ahead_of_the_history_is_kept(store, path, capsys):
    add_wins(1)
    older = path.read_bytes()
    add_wins(2)
    path.write_bytes(older)
    add_wins(3)
    kept = change(store / "history-backup.sqlite.old-1", "SELECT milliseconds FROM games")
    assert (times(), kept) == ([1, 3], [(1,), (2,)])
    assert "has games that the history lacks" in capsys.readouterr().err


# The limit


def test_there_is_no_limit_until_one_is_set(store, path):
    add(*(entry() for _ in range(40)), replay=bulky(1))
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version")
        before = contents(store)[path]
        historylimit.enforce()
        assert (db.execute("SELECT * FROM settings").fetchall(), path.read_bytes()) == ([], before)
    assert all(each.has_replay for each in filed()) and len(before) > 10**6


def test_a_limit_drops_the_oldest_replays_but_no_game_or_best_and_says_so(path, backup, capsys):
    replay = bulky(1)
    add(entry(1), *(entry(result="lost") for _ in range(40)), replay=replay)
    session = new_session()
    session.filer.history_megabytes = 1
    play(session)
    kept = [each.has_replay for each in filed()]
    assert len(kept) == 42 and kept[0] and kept[1:] == sorted(kept[1:]) and 15 < sum(kept) < 28
    assert all(900_000 < each.stat().st_size <= 10**6 for each in (path, backup))
    gone = kept.count(False)
    assert f"dropped its {gone} oldest replays, up to game {gone + 1};" in capsys.readouterr().err
    assert f"dropped its {gone} oldest replays" in first_page()[0].text
    with pytest.raises(StoreError, match="no replay of game 2"):
        session.watch("history:2")

    add(*(entry(result="lost") for _ in range(4000)))
    play(new_session(), wins=False)  # the limit holds, though this run names none
    assert history.extent("xsweeper") == (4043, 4043)
    assert [each.number for each in filed() if each.has_replay] == [1, 42, 4043]
    assert historyreplays.replay_of(history.entry(1)) == replay

    historylimit.enforce(0)
    play(new_session())
    assert history.entry(4043).has_replay
