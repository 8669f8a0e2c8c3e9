"""The daily field in the three games and in `xpygames deal`."""

import re
import signal
from datetime import date

import pytest

from tests.support import xmines, xsweeper
from tests.support.terminal import TtySweeper
from tests.support.tool import run_tool
from xpygames.play.series.fields import deal_day


def clipboard(desktop):
    return desktop.run("xclip", "-o", "-selection", "clipboard").stdout


def test_xsweeper_keeps_its_one_try_through_a_kill_and_ttysweeper_shares_it(desktop):
    today = date.today()
    field = deal_day("xsweeper", today)
    centre, mine = divmod(field.grid.centre, 16), divmod(min(field.board.mines), 16)
    game = xsweeper.start(desktop, "-daily", "-level", "beginner", "-seed", 3)
    game.wait_for_status(f"Daily {today}")
    assert (game.shape, game.sign(centre)) == ((16, 16), "o")
    game.click(centre)
    game.process.send_signal(signal.SIGKILL)
    game.process.wait()

    game = xsweeper.start(desktop)
    game.choose("boards", "daily")
    assert (game.shape, game.sign(centre)) == ((16, 16), ".")
    game.click(mine)
    game.press("Shift+c")
    line = clipboard(desktop)
    assert re.fullmatch(rf"xsweeper daily {today} \(\w+\): lost after [\d.]+ s, streak 0", line)
    assert game.finish() == ""

    with TtySweeper(desktop.home, "-daily", XDG_DATA_HOME=None) as terminal:
        terminal.expect("No record")
        terminal.send("C")
        terminal.expect(re.escape(line))
        terminal.send(" H\t\t\t")
        terminal.expect("lost after")
        terminal.send("j\r")
        terminal.expect("its day is over|late")


def test_xmines_plays_a_missed_day_from_the_records(desktop):
    game = xmines.start(desktop, "-daily")
    game.wait_for_status("The first try counts.")
    game.use_menu("pickday")
    dialog = game.dialog("bestTimes")
    dialog.press("Down", "Down", "Return")
    dialog.wait_until_closed()
    game.wait_for_status(f"Daily {date.fromordinal(date.today().toordinal() - 1)}")
    assert "No record" in game.status
    assert game.finish() == ""


@pytest.mark.parametrize("name", ["xmines", "xsweeper"])
def test_deal_prints_a_day_and_only_a_coming_one_costs_the_try(desktop, name):
    for day, is_spent in ((date(2020, 2, 29), False), (date(2999, 1, 1), True)):
        done = desktop.run("xpygames", "deal", "-game", name, "-daily", str(day))
        mines = {cell for cell, sign in enumerate("".join(done.stdout.split())) if sign == "*"}
        assert (mines, "practice" in done.stderr) == (deal_day(name, day).board.mines, is_spent)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [(["2026-02-30"], "must be a date"), (["2020-02-03", "-seed", "0"], "-daily fixes the field")],
)
def test_deal_refuses_a_bad_day(options, complaint):
    done = run_tool("deal", "-daily", *options)
    assert done.returncode == 2 and complaint in done.stderr
