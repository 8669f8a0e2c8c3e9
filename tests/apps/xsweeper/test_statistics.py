"""The figures of a game in xsweeper and in `xpygames stats`, and the track behind them."""

import json
import re

from tests.support.xsweeper import KNOWN, last_game, start
from xpygames.play.stats.statistics import Statistics
from xpygames.rules.clicks import Clicks

LAST = "last"


def rows_of(text):
    return dict(re.split(r"\s{2,}", line.strip()) for line in text.splitlines())


def test_a_loss_has_figures_in_the_status_the_dialog_and_the_shell(desktop):
    game = start(desktop, "-geometry", "900x500", board=KNOWN)
    game.click((0, 0))
    game.press("F3")
    assert game.status == "Statistics come when the game is over."
    game.click((2, 0), "Button3")
    game.click((2, 0))  # on the flag: a click, but no move
    game.click((1, 0), "Button2")
    game.click((4, 1))
    game.wait_for_status("3BV 2/7")
    game.choose("records", "statistics")
    shown = rows_of(game.dialog("gameStatistics").value("label", "label"))
    counts = [shown[f"{name} clicks"] for name in ("Left", "Right", "Double", "Effective")]
    assert (shown["Result"], counts, shown["IOE"]) == ("lost", ["3", "1", "1", "3"], "0.400")
    printed = rows_of(desktop.run("xpygames", "stats", LAST).stdout)
    assert printed == {**shown, "Date": last_game(desktop).ended}
    figures = json.loads(desktop.run("xpygames", "stats", LAST, "-json").stdout)
    assert (figures["won"], figures["left"], str(figures["zini"])) == (False, 3, shown["ZiNi"])

    several = desktop.run("xpygames", "stats", "-json", "absent.avf", LAST)
    assert (several.returncode, json.loads(several.stdout)) == (1, {"file": LAST} | figures)
    assert "absent.avf" in several.stderr


def test_the_track_outlasts_a_resize_and_a_resume(desktop):
    game = start(desktop, board=KNOWN)
    game.click((0, 0))
    x, y, width, height = game.box((0, 0))
    desktop.move(x + width - 1, y + height - 1)  # within the cell, with no button down
    game.settle()
    game.hold(3)
    game.release(3)
    game.resize(600, 600)
    game.click((2, 0), "Button3")
    assert game.finish() == ""
    game = start(desktop, "-resume")
    game.click((4, 1))
    replay = last_game(desktop)
    buttons = [(kind, x // 16, y // 16) for _, kind, x, y in replay.track.events if kind != "mv"]
    assert [kind for kind, _, _ in buttons] == ["lc", "lr", "rc", "rr", "rc", "rr", "lc", "lr"]
    assert [place for _, *place in buttons[::2]] == [[0, 0], [0, 0], [0, 2], [1, 4]]
    assert any(e.kind == "mv" and 13 <= e.x < 16 and 13 <= e.y < 16 for e in replay.track.events)
    assert Clicks(replay.board, replay.rules, replay.track).game.shown == replay.end().shown


def test_after_an_undo_or_a_key_the_moves_that_stand_are_the_clicks(desktop):
    game = start(desktop, board=KNOWN)
    game.click((0, 0))
    game.click((4, 1))
    game.press("u")
    game.point((2, 0))
    game.press("f")
    game.click((2, 3))
    replay = last_game(desktop)
    figures = Statistics(replay)
    assert sum(event.kind == "lr" for event in replay.track.events) == 3
    assert (figures.left, figures.right, figures.flags) == (2, 1, 1)


def test_the_recording_can_be_turned_off(desktop):
    game = start(desktop, "-xrm", "*recordMouse: False", board=KNOWN)
    game.click((4, 1))
    assert last_game(desktop).track is None
