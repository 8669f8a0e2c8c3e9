"""The Records window, ttysweeper's page of records, and xpygames history."""

import csv
import json

import pytest

from tests.support.history import CATEGORY, EXPERT, add, entry, fill, new_session, play
from tests.support.store import game as won_game
from tests.support.terminal import TtySweeper
from tests.support.xsweeper import start
from xpygames.play.stats.kinds import MINE_KINDS
from xpygames.play.stored import read_replay
from xpygames.rules.sweep import LEVELS, Rules
from xpygames.store import history
from xpygames.store.history import Category

SMALL = ("-columns", 4, "-rows", 3, "-mines", 3)
BOX = Category.of_box((2, 2, 2))
BLUE = (0x1C, 0x5F, 0xD0)


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".local/share"))
    return tmp_path / ".local/share/xpygames"


def test_every_table_can_be_reached_on_a_small_screen(private_desktop):
    for name in ("beginner", "intermediate", "expert"):
        for click in ("any", "opening", "safe"):
            category = MINE_KINDS["xsweeper"].category_of(LEVELS[name], Rules(click))
            add(*(entry(100_000 + n, category=category) for n in range(5)))
    desktop = private_desktop(screen="1366x768x24")
    game = start(desktop)
    game.click("time", "F6")
    dialog = game.dialog("bestTimes")
    assert dialog.rows()[0] == "expert: 30x16, 99 mines (first click safe)"
    _, top, _, height = dialog.box("ok")
    assert top + height < 768
    seen = set()
    for _ in range(12):
        seen |= {line for line in dialog.rows() if "mines" in line}
        dialog.press("Next")
    assert len(seen) == 9
    dialog.press("Home")
    first = dialog.rows()
    dialog.click("label", "Button5")
    assert dialog.rows()[:-3] == first[3:]
    dialog.click("scrollbar", "Button2")
    assert any("beginner" in line for line in dialog.rows())
    assert game.finish() == ""


def test_the_window_has_means_no_flag_bests_and_a_plot_and_plays_any_game(desktop):
    add(entry(result="lost"), replay=won_game(1)._replace(moves=won_game().moves[:1]))
    fill(300)
    add(entry(), replay=won_game(1))
    game = start(desktop)
    game.choose("records", "show")
    dialog = game.dialog("bestTimes")
    text = "\n".join(dialog.rows())
    assert "mean of the last 100 wins" in text and "best times without a flag\n1. " in text
    rows = dialog.look("plot").rows
    line = sorted((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == BLUE)
    assert line[-1][1] > line[0][1] + len(rows) // 4, "the times fall"

    dialog.click("games")
    assert dialog.rows()[0] == "No. Ended Size Result Seconds 3BV 3BV/s Notes"
    assert dialog.rows()[1].startswith("302 2026-03-01 12:00 4x3/3 won 1.000 ")
    x, y, _, _ = dialog.box("label")
    desktop.move(x + 50, y + 24)
    game.press("Button1")
    dialog.wait_until_closed()
    game.wait_for_status("Won")
    game.click("time", "F6")
    dialog = game.dialog("bestTimes")
    dialog.press("End", *["Down"] * len(dialog.rows()))
    assert dialog.rows()[-1].startswith("1 2026-03-01 12:00 4x3/3 lost")
    dialog.press("Return")
    dialog.wait_until_closed()
    game.forget_widgets()
    assert game.signs(3, 4)[0] == "####"
    assert (game.finish(), history.extent("xsweeper")) == ("", (302, 302))


def test_the_limit_of_one_sweeper_holds_in_the_other(desktop, store):
    sure_win = ("-rows", 2, "-columns", 2, "-mines", 0)

    def size_after_a_win_in_the_terminal(*options):
        history.add((entry(result="lost"), bytes(100_000)) for _ in range(15))
        with TtySweeper(desktop.home, *sure_win, *options, XDG_DATA_HOME=None) as game:
            game.expect("0 mines")
            game.send("g")
            game.expect("Won")
            game.quit()
        return (store / "history.sqlite").stat().st_size

    game = start(desktop, *sure_win, "-xrm", "*historyLimit: 1")
    game.click((0, 0))
    assert game.finish() == ""
    assert size_after_a_win_in_the_terminal() <= 10**6
    assert size_after_a_win_in_the_terminal("-historylimit", 9) > 10**6
    assert history.extent("xsweeper") == (33, 33)


def test_ttysweeper_shows_the_tables_and_plays_a_game(tmp_path):
    session = new_session()
    play(session, 2)
    play(session, 4)
    fill(200)
    with TtySweeper(tmp_path, *SMALL, XDG_DATA_HOME=None) as game:
        game.expect("3 mines")
        game.send("H")
        game.expect(r">4x3, 3 mines \(first click safe, flagswin, safechord\)\s+No games yet")
        game.expect(r"0\.003 s .* mean of 2 wins")
        game.send("\t")
        game.expect(r">\s+202 ")
        game.send("\r")
        game.expect("no replay of|has no replay")
        game.send("\t")
        game.expect("Enter: resume")
        game.send("qHjjjjj\r")
        game.expect(r"Won in 0\.002 s")
        game.quit()


def test_history_filters_and_keeps_text_as_text(desktop):
    def numbers(*options):
        result = desktop.run("xpygames", "history", "-json", *options)
        return [each["number"] for each in json.loads(result.stdout)]

    no_guess = CATEGORY._replace(switches=("noguess", "safechord"))
    games = [
        entry(ended="2026-01-31 23:59:59", flagless=1),
        entry(category=EXPERT, result="lost"),
        entry(category=no_guess, help="=1+1;@A1\x1b"),
    ]
    add(*games, replay=won_game())
    assert numbers("-level", "expert") == numbers("-result", "lost") == [2]
    assert numbers("-until", "2026-01-31") == numbers("-noflags", "-rows", 3) == [1]
    assert numbers("-since", "2026-02-01", "-practice", "no") == [2]
    assert numbers("-noguess") == numbers("-last", 1) == [3]
    rows = list(csv.DictReader(desktop.run("xpygames", "history", "-csv").stdout.splitlines()))
    assert [rows[2][name] for name in ("help", "switches", "three_bv_per_second", "ioe")] == [
        *(r"'=1+1;'@A1\x1b", "noguess safechord", "6.0", "0.75")
    ]
    assert desktop.run("xpygames", "history").stdout.endswith("practice: =1+1;@A1\\x1b\n")
    (desktop.home / "one").write_text(desktop.run("xpygames", "history", "-replay", 1).stdout)
    assert read_replay(str(desktop.home / "one")) == won_game(ended=games[0].ended)
    refusal = desktop.run("xpygames", "history", "-since", "1/2/26")
    assert refusal.returncode == 2 and "-since" in refusal.stderr


def test_records_as_json(desktop):
    add(*(entry(each, origin="carried") for each in (2500, 1234, 9)))
    for category in (Category("xmines", 4, 4), Category("xsupermine", 9, 9, 10), BOX):
        add(entry(category=category))
    play(new_session(), 500)
    found = json.loads(desktop.run("xpygames", "records", "-json").stdout)
    assert list(found) == ["xmines", "xsweeper", "xcubes", "xsupermine"] and all(found.values())
    table = found["xsweeper"][0]
    assert [each["milliseconds"] for each in table["times"]] == [9, 500, 1234, 2500]
    assert [each["milliseconds"] for each in table["no_flag_times"]] == [500]
    assert table["averages"] == [
        {"wins": 1, "milliseconds": 500, "three_bv": 6, "three_bv_per_second": 12}
    ]
