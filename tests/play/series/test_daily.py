"""The daily field: the same for everyone, and only one first try."""

from datetime import date, timedelta
from hashlib import sha256

import pytest

from tests.support.grading import grade_of
from xpygames.play import background
from xpygames.play.crossing import CrossingSession
from xpygames.play.fairness import Help
from xpygames.play.series import daily, daily_name
from xpygames.play.series.fields import deal_day
from xpygames.play.series.pages import pages_of
from xpygames.play.sweeping import SweepSession
from xpygames.rules.sweep import LEVELS, Rules
from xpygames.store import StoreError

MONDAY = date(2026, 12, 28)
WEEK = [MONDAY + timedelta(days) for days in range(7)]


@pytest.fixture(autouse=True)
def calendar(tmp_path, monkeypatch):
    class Calendar(date):
        now = MONDAY

        @classmethod
        def today(cls):
            return cls.now

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for module in ("daily", "pages"):
        monkeypatch.setattr(f"xpygames.play.series.{module}.date", Calendar)
    yield Calendar
    background.wait()


def sweeper(rules=None, seed=None):
    session = SweepSession(LEVELS["beginner"], rules or Rules(), seed, lambda grid: "", lambda: 0)
    session.play_daily()
    return session


def begin(session):
    session.play("open", session.start)
    session.settle()
    return session


def end(session, wins):
    board = begin(session).game.board
    for cell in board.grid.cells_except(board.mines) if wins else board.mines:
        session.play("open", cell)
    session.settle()
    return session


def days(session):
    return [line.text for line in pages_of("xsweeper")["days"](session.category, "|").lines]


@pytest.mark.parametrize(
    ("game", "digest"), [("xmines", "ef715ce2423f8871"), ("xsweeper", "5939a4443a3ef0cb")]
)
def test_a_day_deals_the_same_field_for_ever(game, digest):
    fields = [sorted(deal_day(game, day).board.mines) for day in (*WEEK, date(2040, 2, 29))]
    assert sha256(repr(fields).encode()).hexdigest()[:16] == digest


def test_the_grade_rises_through_the_week():
    games = [deal_day("xsweeper", day) for day in WEEK]
    grades = [grade_of(16, 16, game.board.mines, game.rules.given_start) for game in games]
    assert grades == [game.rules.grade for game in games]
    assert grades == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2


def test_no_setting_changes_the_field_and_only_the_marked_cell_opens_it():
    plain, odd = sweeper(), sweeper(Rules("any", True, True, True), seed=5)
    assert (odd.game.board, odd.game.rules) == (plain.game.board, plain.game.rules)
    assert odd.fairness.help is None
    odd.play("open", min(odd.game.board.mines))
    assert not odd.game.is_started and odd.coach.advice.cell == odd.start


@pytest.mark.parametrize("wins", [True, False])
def test_a_second_try_is_practice(wins):
    session = end(sweeper(), wins)
    line = session.share_line()
    result = "won in 0.0 s, streak 1" if wins else "lost after 0.0 s, streak 0"
    assert line == f"xsweeper daily 2026-12-28 (easy): {result}"
    session.play_again()
    assert session.fairness.help is Help.RETRY
    assert end(sweeper(), True).share_line() == line


def test_a_try_that_was_left_waits():
    session = begin(sweeper())
    shown = bytes(session.game.shown)
    for plays_another in (False, True):
        session.new_game()
        if plays_another:
            session.play("open", 0)
        session.play_daily()
        assert (session.game.shown, session.fairness.help) == (shown, None)
    session.close()
    session = sweeper()
    assert (session.game.shown, session.fairness.help) == (shown, None)
    with pytest.raises(StoreError, match="Finish the daily"):
        session.share_line()


def test_two_programs_have_one_first_try():
    first, second = sweeper(), sweeper()
    begin(first)
    with pytest.raises(StoreError, match="open elsewhere"):
        sweeper()
    assert not begin(second).game.is_started
    end(first, False)
    assert begin(second).game.is_started and second.fairness.help is Help.RETRY


@pytest.mark.parametrize("look", ["undo", "saved board", "secret", "print"])
def test_a_look_at_the_field_uses_up_the_try(look, tmp_path):
    session = sweeper()
    if look == "undo":
        begin(session).undo()
    elif look == "saved board":
        session.save_board(str(tmp_path / "board.txt"))
    elif look == "secret":
        session.knows_secret = True
    else:
        assert daily.give_away("xsweeper", deal_day("xsweeper", MONDAY))
    session.close()
    assert end(sweeper(), True).share_line().endswith("played as practice, streak 0")


def test_odds_that_were_left_on_do_not_cost_the_try():
    session = sweeper()
    session.new_game()
    session.switch_odds()
    session.play_daily()
    assert begin(session).fairness.help is None


def test_the_streak_and_the_past_days(calendar):
    for day, wins in zip(WEEK, (True, True, None, True, False, True), strict=False):
        calendar.now = day
        if wins is not None:
            session = end(sweeper(), wins)
    calendar.now = WEEK[6]
    assert days(session)[:6] == [
        "2027-01-03|hard  |not played yet|streak 1, best streak 2",
        "2027-01-02|hard  |won in 0.0 s",
        "2027-01-01|medium|lost after 0.0 s",
        "2026-12-31|medium|won in 0.0 s",
        "2026-12-30|medium|missed",
        "2026-12-29|easy  |won in 0.0 s",
    ]
    session.play_series(daily_name(WEEK[2]))
    assert end(session, True).fairness.help is Help.LATE
    assert "Streak 2." in " ".join(end(sweeper(), True).status)
    assert days(session)[0].endswith("streak 2, best streak 2")
    calendar.now += timedelta(2)
    assert days(session)[0].endswith("streak 0, best streak 2")


def test_xmines_has_a_try_of_its_own():
    end(sweeper(), False)
    session = CrossingSession(LEVELS["beginner"], False, None, lambda grid: "")
    session.play_daily()
    assert session.fairness.help is None
    session.play("step", 1)
    session.undo()
    session.play_daily()
    assert session.fairness.help is Help.RETRY
