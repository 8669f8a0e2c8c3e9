"""The records, which are queries, against the same worked out in plain Python."""

import random
import shutil
from statistics import fmean

import pytest
from hypothesis import HealthCheck, given
from hypothesis import strategies as st

from tests.support.history import CATEGORY, add, entry, filed
from tests.support.mutation import examples
from tests.support.store import game
from xpygames.play.filer import Filer
from xpygames.play.stats.recordtables import last_rounds, table_lines
from xpygames.play.stored import read_replay
from xpygames.rules.sweep import Rules
from xpygames.store import database, history, historyreplays, records
from xpygames.store.history import Category
from xpygames.store.unfinished import GameFile

SHARES_FOLDER = [HealthCheck.function_scoped_fixture]
CATEGORIES = [CATEGORY, CATEGORY._replace(switches=("noguess",))]
ORDERS = {
    "time": lambda win: (win.milliseconds,),
    "flagless": lambda win: (win.milliseconds,) if win.flagless else None,
    "speed": lambda win: (
        (win.milliseconds / win.par,) if (win.par or 0) > 1 and win.milliseconds else None
    ),
    "ioe": lambda win: (
        (win.moves / win.par, win.milliseconds) if (win.par or 0) > 1 and win.moves else None
    ),
    "overPar": lambda win: None if win.par is None else (win.moves - win.par, win.milliseconds),
    "moves": lambda win: (win.moves,) if win.moves else None,
    "single": lambda win: (
        (win.milliseconds,) if win.milliseconds and win.origin != "carried" else None
    ),
}


def random_game(chance):
    return entry(
        chance.randint(0, 30),
        category=chance.choice([*CATEGORIES, CATEGORY, CATEGORY._replace(game="xmines")]),
        ended=f"2026-03-0{chance.randint(1, 9)}" + chance.choice(["", " 12:00:00"]),
        result=chance.choice(["won"] * 6 + ["lost", "abandoned"]),
        par=chance.choice([None, *range(1, 9)]),
        moves=chance.randint(0, 9),
        flagless=chance.choice([None, 0, 1]),
        help=chance.choice([""] * 9 + ["hint"]),
        recovered=chance.random() < 0.1,
        origin=chance.choice(["played"] * 6 + list(history.ORIGINS)),
    )


def model_tally(games, earlier):
    count, wins, streak, best = earlier
    for each in games:
        if each.origin == "played" and not each.help:
            is_won = each.result == "won"
            count, wins, streak = count + 1, wins + is_won, streak + 1 if is_won else 0
            best = max(best, streak)
    return count, wins, streak, best


def model_average(wins):
    pars = [win.par for win in wins if win.par is not None]
    speeds = [1000 * win.par / win.milliseconds for win in wins if win.par and win.milliseconds]
    means = ([win.milliseconds for win in wins], pars, speeds)
    return pytest.approx((len(wins), *(fmean(each) if each else None for each in means)))


@examples(30, suppress_health_check=SHARES_FOLDER)
@given(st.sampled_from([0, 1, 3, 8, 40, 500]), st.integers(), st.booleans())
def test_the_records_equal_a_plain_model(store, count, seed, has_earlier_counts):
    shutil.rmtree(store, ignore_errors=True)
    chance, earlier = random.Random(seed), dict.fromkeys(CATEGORIES, (0, 0, 0, 0))
    games = [random_game(chance)._replace(number=n + 1) for n in range(count)]
    if has_earlier_counts:
        counts = earlier[CATEGORY] = (20, 12, chance.randint(0, 3), chance.randint(3, 5))
        carry = "INSERT INTO earlier_counts VALUES (?, ?, ?, ?, ?)"
        database.write(lambda db: db.execute(carry, [history.add_category(db, CATEGORY), *counts]))
    add(*games)
    tables = {each.category: each for each in records.tables("xsweeper", records.RANKINGS)}
    for category in CATEGORIES:
        own = [each for each in games if each.category == category]
        wins = [e for e in own if e.result == "won" and not (e.help or e.recovered)]
        wins = sorted((e for e in wins if e.origin != "last"), key=lambda win: win.ended)
        tally = model_tally(own, earlier[category])
        bests = {name: sorted(filter(key, wins), key=key)[:5] for name, key in ORDERS.items()}
        timed = [win for win in wins if win.origin != "carried"]
        runs = [timed[-n:] for n in (10, 100) if n < len(timed)] + [timed] * bool(timed)
        expected = (category, tally, bests, list(map(model_average, runs)))
        assert tables.pop(category, None) == (expected if tally[0] or wins else None)
        for score in ("milliseconds", "moves"):
            last = [getattr(win, score) for win in timed[-20:]]
            assert records.last_scores(category, score, 20) == last
        assert records.best(category, "time") == next(iter(bests["time"]), None)
    assert not tables


def is_record(replay, result="won"):
    filer = Filer()
    ended = filer.file(GameFile("xsweeper"), replay, result)
    filer.close()
    return {"newRecord": True, "": False}[ended.remark]


def texts():
    return [line.text for line in table_lines("xsweeper")]


@examples(10, suppress_health_check=SHARES_FOLDER)
@given(st.lists(st.none() | st.integers(0, 9), min_size=1, max_size=10))
def test_only_a_better_time_is_a_record_and_its_replay_is_kept(store, results):
    shutil.rmtree(store, ignore_errors=True)
    wins = []
    for time in results:
        is_better = time is not None and all(time < other for other in wins)
        assert is_record(game(time or 0), "lost" if time is None else "won") == is_better
        wins += [] if time is None else [time]
    best = records.best(CATEGORY, "time")
    assert (best and historyreplays.replay_of(best)) == (game(min(wins)) if wins else None)
    assert read_replay("last")._replace(ended="") == game(results[-1] or 0)


def test_a_helped_game_is_the_last_game_but_in_no_table():
    assert not is_record(game(is_helped=True), "won")
    assert texts() == ["No games yet."]
    assert read_replay("last").is_helped


def test_each_rule_but_question_marks_has_its_own_records():
    for rules in (Rules(), Rules("any"), Rules(flags_win=True), Rules(safe_chord=True)):
        assert is_record(game(rules=rules))
    assert not is_record(game(rules=Rules(question_marks=True)))


def test_the_table_fits_70_columns():
    category = Category("xsweeper", 16, 16, 40, "opening", ("flagswin", "safechord"))
    add(entry(category=category, result="abandoned"))
    assert texts() == [
        "intermediate: 16x16, 40 mines",
        "  (first click opening, flagswin, safechord)",
        "  games 1, wins 0 (0%), streak 0, best streak 0",
    ]


def test_an_unknown_rule_survives_a_write():
    add(entry(category=CATEGORY._replace(switches=("torus",))))
    add(entry())
    assert "torus" in "".join(texts())


def test_the_last_five_rounds_that_count_come_newest_first():
    assert last_rounds() == []
    plain = {"category": Category("xsupermine", 9, 9, 10), "result": "lost"}
    add(*(entry(moves=attempts, **plain) for attempts in range(7)))
    add(entry(help="bot", **plain), entry(**plain | {"result": "abandoned"}), entry())
    assert [each.moves for each in last_rounds()] == [6, 5, 4, 3, 2]
    assert len(filed("xsupermine")) == 9
