"""Folders that the old releases wrote, beside what 0.2.0 showed of each (expected.json)."""

import csv
import errno
import fcntl
import hashlib
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.support.store import contents, exit_code, fork, game, kill_at_every_point
from xpygames import messages
from xpygames.play import background
from xpygames.play.crossing import CrossingSession
from xpygames.play.cubes.attempt import Attempt
from xpygames.play.filing import entry_of
from xpygames.play.stats.kinds import KINDS
from xpygames.play.supermine import RoundSession
from xpygames.play.sweeping import SweepSession
from xpygames.rules.sweep import LEVELS, Rules
from xpygames.store import StoreError, choice_path, database, history, historyreplays, records
from xpygames.store.choices import read_choice
from xpygames.store.history import Filter
from xpygames.store.unfinished import Ending, saved_games
from xpygames.store.upgrade.steps import upgrade_if_needed

SAMPLES = Path(__file__).parents[1] / "samples"
FOLDERS = ("0.1.0", "0.2.0", "0.1.0-then-0.2.0")


@pytest.fixture(autouse=True)
def no_earlier_messages(monkeypatch):
    monkeypatch.setattr(messages, "_said", set())
    monkeypatch.setattr(database, "news", [])


def lay(store, name="0.2.0"):
    shutil.copytree(SAMPLES / name / "xpygames", store, dirs_exist_ok=True)
    return json.loads((SAMPLES / name / "expected.json").read_text())


def upgrade():
    upgrade_if_needed(entry_of)


def command(*words):
    program = "from xpygames.apps.launch import xpygames; xpygames()"
    done = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    # The tables of xmines have since got a note in their headings, and the sweepers' two lists.
    text = re.sub(r"  best (3BV/s|IOE)\n(  \d\. .*\n)+", "", done.stdout)
    return re.sub(r" \(before stars[^)]*\)|, before stars[^)]*", "", text).splitlines()


def as_json(value):
    return json.loads(json.dumps(value))


def digest(replay):
    # A rule that 0.2.0 did not have changes the digest only if it is set.
    later = ("grade", "series", "is_rated")
    rules = [value for name, value in replay.rules._asdict().items() if value or name not in later]
    facts = [sorted(replay.board.mines), rules, *replay[2:9]]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]


def digest_of(entry):
    return entry and digest(historyreplays.replay_of(entry))


def cut_to(new, old):
    """Drop the members that 0.2.0 did not print, and name replays as it did."""
    if isinstance(old, dict):
        if str(new.get("replay")).startswith("history:") and old.get("replay"):
            new = new | {"replay": old["replay"]}
        return {name: cut_to(new[name], old[name]) for name in old}
    if isinstance(old, list):
        return [cut_to(*pair) for pair in zip(new, old, strict=True)]
    if isinstance(old, float):  # a mean may be summed in another order
        return pytest.approx(new, rel=1e-12)
    return new


def resumed(name):
    """Resume every unfinished game in turn, as so many programs would."""
    level, found, holders = LEVELS["beginner"], [], []
    with suppress(StoreError):
        while True:
            if name == "xcubes":
                holder = Attempt.from_disk()
                puzzle = holder.puzzle
                state = [list(puzzle.start), list(puzzle.moves), list(puzzle.undone)]
            else:
                holder = {
                    "xsweeper": lambda: SweepSession(level, Rules(), None, lambda _: "", int),
                    "xmines": lambda: CrossingSession(level, False, None, lambda _: "", int),
                    "xsupermine": lambda: RoundSession(None, int),
                }[name]()
                holder.resume()
                moves = list(holder.current.moves)
                state = [sorted(holder.game.board.mines), moves, holder.milliseconds]
            holders.append(holder)
            found.append([*state, holder.fairness.word, holder.fairness.is_recovered])
    background.wait()
    return as_json(found)


def state():
    """All that is stored, but for times that come from the dates of files."""
    games = database.read(lambda db: history.select(db, "1 ORDER BY number"))
    return (
        [each._replace(ended="") if each.origin == "last" else each for each in games],
        {name: [each[:2] for each in records.tables(name, ())] for name in KINDS},
        {name: [(file.id, saved.replay) for file, saved in saved_games(name)] for name in KINDS},
        [read_choice(choice_path(name)) for name in ("xsweeper", "ttysweeper")],
    )


def counts(name="xsweeper"):
    tallies = [each.tally for each in records.tables(name, ())]
    return sum(each.games for each in tallies), sum(each.wins for each in tallies)


def change_history(store, script):
    with closing(sqlite3.connect(store / "sweeper/history.sqlite")) as db:
        db.executescript(script)


def change_json(path, change):
    envelope = json.loads(path.read_text())
    change(envelope["data"])
    path.write_text(json.dumps(envelope))


def win_a_new_game():
    entry = entry_of("xsweeper", game(), "0123abcd", Ending("won", "2027-01-01 10:00:00", ""))
    return history.add([(entry, historyreplays.pack_replay("xsweeper", game()))])[0]


def relative_contents(folder):
    return {str(path.relative_to(folder)): data for path, data in contents(folder).items()}


@pytest.mark.parametrize("name", FOLDERS)
def test_the_commands_print_what_they_did(store, name):
    expected = lay(store, name)
    for words in ("records", "history"):
        assert command(words) == expected[words]
    expected["history -replay 1"]["version"] = 2  # 0.2.0 wrote the lowest that would do
    for words in ("records -json", "history -json", "history -replay 1"):
        found = json.loads("".join(command(*words.split())))
        assert cut_to(found, expected[words]) == expected[words]
    rows = list(csv.reader(expected["history -csv"]))
    assert [row[: len(rows[0])] for row in csv.reader(command("history", "-csv"))] == rows


@pytest.mark.parametrize("name", FOLDERS)
def test_replays_choices_and_resumed_games_are_the_same(store, name, capsys):
    expected = lay(store, name)
    upgrade()
    listed = history.newest(Filter("xsweeper"))
    assert {str(each.number): digest_of(each) for each in listed} == expected["replays"]
    for each in ("xsweeper", "xmines"):
        assert digest_of(history.last_game(each)) == expected["last"][each]
        ranking = KINDS[each].rankings[0]
        bests = [table.bests[ranking] for table in records.tables(each, [ranking])]
        assert [list(map(digest_of, wins)) for wins in bests] == expected["bests"][each]
    choices = {each: read_choice(choice_path(each)) for each in expected["choices"]}
    assert as_json(choices) == {name: [*old, None] for name, old in expected["choices"].items()}
    assert {each: resumed(each) for each in KINDS} == expected["resumed"]
    aside = relative_contents(store / "before-0.3.0")
    assert aside == relative_contents(SAMPLES / name / "xpygames")
    assert capsys.readouterr().err == ""


def test_every_line_that_the_first_release_printed_is_still_there(store):
    lay(store, "0.1.0")
    lines = (SAMPLES / "0.1.0/records.txt").read_text().splitlines()
    assert set(lines) <= {line.removeprefix("club: ") for line in command("records")}


def test_nothing_to_do_loads_nothing(store):
    program = """import sys, xpygames.store.upgrade as it; it.has_old_files()
print([name for name in sys.modules if name.startswith(("xpygames.store.", "sqlite3"))])"""
    lay(store)
    upgrade()
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "['xpygames.store.upgrade']\n"


def keep_one_best(tables):
    tables[:] = [tables[0] | {"times": tables[0]["times"][:1]}]


@pytest.mark.slow
def test_a_kill_at_any_point_changes_nothing_in_the_end(store, monkeypatch):
    lay(store)
    # Each statement is a point, so the folder is cut to one thing of each kind.
    change_history(store, "DELETE FROM games WHERE number > 1")
    change_json(store / "sweeper/records.json", keep_one_best)
    for name in ("cubes", "supermine", "crossing", "sweeper/ttysweeper-choice.json"):
        (shutil.rmtree if (store / name).is_dir() else os.unlink)(store / name)
    change_json(store / "rounds.json", lambda data: data.update(rounds=data["rounds"][:1]))
    for path in sorted(store.glob("sweeper/unfinished/0*"))[:-1]:
        path.unlink()
    old_files = relative_contents(store)
    with monkeypatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(shutil.copytree(store.parent, store.parents[1] / "once")))
        upgrade()
        expected = state()
    kills = 0
    for _ in kill_at_every_point(store, upgrade):
        kills += 1
        upgrade()
        assert state() == expected
        assert relative_contents(store / "before-0.3.0") == old_files
    assert kills > 100


def test_programs_that_start_at_once(store):
    expected = lay(store)
    assert [exit_code(pid) for pid in [fork(upgrade) for _ in range(4)]] == [0] * 4
    assert command("records") == expected["records"]
    assert [path.name for path in store.glob("before*")] == ["before-0.3.0"]


@pytest.mark.parametrize("name", FOLDERS)
def test_the_same_files_again_add_nothing(store, name):
    lay(store, name)
    upgrade()
    win_a_new_game()
    before = state()
    lay(store, name)
    upgrade()
    assert state() == before
    assert contents(store / "before-0.3.0-2")


def test_a_copy_that_was_played_on_adds_only_its_new_games(store):
    lay(store)
    upgrade()
    games, wins = counts()
    lay(store)
    change_json(store / "sweeper/records.json", lambda data: data[0].update(games=12, streak=0))
    upgrade()
    assert counts() == (games + 2, wins)
    assert records.tables("xsweeper", ())[0].tally.streak == 0


def test_other_old_files_add_up_and_take_free_numbers(store):
    first = lay(store, "0.1.0")
    upgrade()
    number = win_a_new_game()
    second = lay(store)
    upgrade()
    tables = first["records -json"]["xsweeper"] + second["records -json"]["xsweeper"]
    assert counts() == tuple(1 + sum(each[key] for each in tables) for key in ("games", "wins"))
    later = [each for each in history.newest(Filter("xsweeper")) if each.number > number]
    assert list(map(digest_of, reversed(later))) == [
        second["replays"][each] for each in sorted(second["replays"], key=int)
    ]


def test_a_pruned_history_keeps_its_numbers_its_limit_and_the_bests(store):
    expected = lay(store)
    change_history(
        store,
        """DELETE FROM replays; DELETE FROM games WHERE number < 8;
        UPDATE sqlite_sequence SET seq = 90; REPLACE INTO settings VALUES ('megabytes', 7)""",
    )
    upgrade()
    bests = [table.bests["time"] for table in records.tables("xsweeper", ["time"])]
    assert [list(map(digest_of, wins)) for wins in bests] == expected["bests"]["xsweeper"]
    assert digest_of(history.last_game("xsweeper")) == expected["last"]["xsweeper"]
    games = state()[0]
    kept = [each.number for each in games if each.origin == "upgraded"]
    assert kept == list(range(8, len(expected["replays"]) + 1))
    assert min(each.number for each in games if each.origin != "upgraded") == 91
    query = "SELECT value FROM settings WHERE name = 'megabytes'"
    assert database.read(lambda db: db.execute(query).fetchall()) == [(7,)]


def test_a_game_that_an_old_program_is_playing_waits_for_it(store):
    expected = lay(store)
    folder = store / "crossing/unfinished"
    (path,) = folder.glob(".claim-*")
    with open(path) as claim:
        fcntl.flock(claim, fcntl.LOCK_EX)
        upgrade()
        upgrade()
        assert len(saved_games("xmines")) == 1
        assert [each.name[-13:-5] for each in folder.glob("0*")] == [path.name[-8:]]
        os.utime(next(folder.glob("0*")))  # the old program saves it once more
    upgrade()
    assert resumed("xmines") == expected["resumed"]["xmines"]
    assert command("records") == expected["records"]


@pytest.mark.parametrize(
    ("name", "text", "lost"),
    [
        ("rounds.json", "{", "xsupermine"),
        ("cubes/records.json", '{"format": "xpygames cube records", "version": 2}', "xcubes"),
        (
            "crossing/records.json",
            '{"format": "xpygames crossing records", "version": 1}',
            "xmines",
        ),
        ("sweeper/last.json", "", None),
        ("sweeper/xsweeper-choice.json", "[]", None),
    ],
)
def test_a_bad_file_costs_only_itself(store, capsys, name, text, lost):
    expected = lay(store)["records -json"] | ({lost: []} if lost else {})
    (store / name).write_text(text)
    upgrade()
    (line,) = capsys.readouterr().err.splitlines()
    assert name in line
    assert (store / "before-0.3.0" / name).read_text() == text
    assert cut_to(json.loads("".join(command("records", "-json"))), expected) == expected


def test_odd_rows_cost_only_themselves(store, capsys):
    expected = lay(store)
    change_history(
        store,
        """UPDATE games SET milliseconds = 'x' WHERE number = 3;
        UPDATE games SET category = 99 WHERE number = 4""",
    )
    upgrade()
    (line,) = capsys.readouterr().err.splitlines()
    assert "game 3" in line and "1 more" in line
    assert "game 4" in (store / "before-0.3.0/not-carried.txt").read_text()
    numbers = {str(each.number) for each in history.newest(Filter("xsweeper"))}
    assert numbers == set(expected["replays"]) - {"3", "4"}


@pytest.mark.parametrize("is_newer", [False, True])
def test_without_its_history_a_folder_keeps_its_counts_and_bests(store, capsys, is_newer):
    expected = lay(store)
    if is_newer:
        change_history(store, "PRAGMA user_version = 5")
    else:
        (store / "sweeper/history.sqlite").write_bytes(b"no database" * 999)
    upgrade()
    (line,) = capsys.readouterr().err.splitlines()
    assert "history.sqlite" in line
    tables = records.tables("xsweeper", ["time"])
    assert [list(map(digest_of, t.bests["time"])) for t in tables] == expected["bests"]["xsweeper"]
    old_tables = expected["records -json"]["xsweeper"]
    assert [t.tally for t in tables] == [
        tuple(map(t.get, records.Tally._fields)) for t in old_tables
    ]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
@pytest.mark.parametrize("writes", [0, 4])
def test_a_disk_that_refuses_changes_nothing(store, monkeypatch, code, writes):
    expected = lay(store)
    (store / "lock").touch()
    before, left = contents(store), iter(range(writes))

    def refuse(descriptor):
        if next(left, None) is None:
            raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch, pytest.raises(StoreError, match=str(store)):
        patch.setattr(os, "fsync", refuse)
        upgrade()
    assert contents(store) == before
    assert command("records") == expected["records"]


def test_a_history_that_comes_back_later_doubles_no_best(store):
    expected = lay(store)
    held = shutil.move(store / "sweeper/history.sqlite", store.parent)
    upgrade()
    before = counts()
    (store / "sweeper").mkdir()
    shutil.move(held, store / "sweeper")
    upgrade()
    assert counts() == before
    listed = history.newest(Filter("xsweeper"))
    assert sorted(map(digest_of, listed)) == sorted(expected["replays"].values())
