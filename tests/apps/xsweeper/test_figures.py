"""Figures during play, the records by them, and the switch for the left button's chord."""

from tests.support.history import CATEGORY, add, entry
from tests.support.xsweeper import KNOWN, last_game, start
from xpygames.store import records


def test_figures_in_play_count_only_what_is_seen(desktop):
    game = start(desktop, "-figures", board=KNOWN)
    game.click((0, 0))
    game.click((2, 1))
    game.click((2, 0), "Button3")
    game.wait_for_status("3BV 2, 3BV/s")
    game.wait_for_status("IOE 0.67")
    game.choose("records", "livefigures")
    assert "3BV" not in game.status


def test_the_left_button_can_be_kept_from_chording(desktop):
    game = start(desktop, "-xrm", "*leftChord: off", board=KNOWN)
    game.click((0, 0))
    game.click((2, 0), "Button3")
    game.click((1, 0))
    assert game.sign((2, 1)) == "#"
    game.click((1, 0), "Button2")
    assert game.sign((2, 1)) == "1"
    game.click((2, 3))
    game.finish()
    assert not last_game(desktop).track.left_chords


def test_records_rank_speed_and_ioe(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    add(entry(1000, par=5, moves=9), entry(2000, par=30, moves=40), entry(9000, par=9, moves=8))
    bests = [records.best(CATEGORY, name).milliseconds for name in ("time", "speed", "ioe")]
    assert bests == [1000, 2000, 9000]
