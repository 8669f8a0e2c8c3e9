"""No slip costs a round of xsupermine."""

import signal

import pytest

from tests.support.underway import saved_moves
from tests.support.xsupermine import Deal, start
from xpygames.play.stats.recordtables import last_rounds


@pytest.fixture(autouse=True)
def folder(desktop, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(desktop.home / ".local/share"))
    (desktop.home / "medialab").mkdir()
    return desktop.home / "medialab"


@pytest.fixture
def begun(desktop, folder):
    """A round after its first attempt, and its deal."""
    game = start(desktop, "-scenario", "easy", "-seed", 1)
    deal = Deal(folder, 9)
    game.click(deal.numbered[0])
    return game, deal


def test_undo_and_redo_also_from_a_loss_which_stays_listed(begun):
    game, deal = begun
    before = game.look("cell").rows
    game.click(deal.mines[0])
    game.desktop.wait_for(lambda: "isk" in game.status or "%" in game.status, "the verdict")
    lost = game.look("cell").rows
    game.press("u")
    assert game.look("cell").rows == before != lost
    assert game.status == "Attempts: 1 No record: a move was undone."
    game.choose("round", "redo")
    game.desktop.wait_for(lambda: game.look("cell").rows == lost)
    assert game.status.startswith("Boom! That was a mine.") and "No record: " in game.status
    assert [result.moves for result in last_rounds()] == [2]


def test_a_pause_hides_the_field_and_stops_the_clock(begun):
    game, deal = begun
    before = game.look("cell").rows
    for key in ("Pause", "p"):
        game.press(key)
        assert game.status.startswith("Paused")
        assert game.look(deal.numbered[0]).rows == game.look(deal.mines[0]).rows
        game.skip(1000)
        game.click(deal.mines[0])
        game.press(key)
        assert (game.look("cell").rows, game.status) == (before, "Attempts: 1")
    game.shell.unmap()
    game.settle()
    game.skip(1000)
    game.shell.map()
    game.settle()
    assert (game.look("cell").rows, game.status) == (before, "Attempts: 1")


def test_a_round_left_for_a_new_one_comes_back_with_its_time(begun, folder):
    game, deal = begun
    before = game.look("cell").rows
    game.skip(30)
    game.choose("application", "start")
    assert Deal(folder, 9).mines != deal.mines
    game.skip(20)
    whole = game.seconds
    game.choose("round", "resume")
    assert (game.look("cell").rows, Deal(folder, 9).mines) == (before, deal.mines)
    assert game.seconds < whole and last_rounds() == []


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGQUIT])
def test_a_killed_round_is_recovered(desktop, begun, number):
    game, _ = begun
    before = game.look("cell").rows
    desktop.wait_for(lambda: saved_moves("xsupermine") == [1], "the save")
    game.process.send_signal(number)
    game.wait()
    game = start(desktop, "-resume")
    assert (game.look("cell").rows, game.status) == (before, "Attempts: 1")
