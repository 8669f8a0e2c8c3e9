"""What the mine games show after a death, and the way out of a replay."""

from tests.support import xsweeper
from tests.support.history import new_session
from tests.support.xsweeper import KNOWN
from xpygames.play.crossing import CrossingSession
from xpygames.play.positions import position_text
from xpygames.play.supermine import RoundSession
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.supermine import Round
from xpygames.rules.sweep import Level


def rest(session):
    while session.coach.is_busy:
        session.work()
    return session.coach.advice


def crossing(monkeypatch, tmp_path, mines):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    session = CrossingSession(Level(Grid(5, 5), 1), False, None, lambda grid: "")
    session.play_board(Board(Grid(5, 5), frozenset(mines)))
    return session


def test_a_proven_mine_is_explained_then_undo_and_the_replay_are_offered(desktop):
    game = xsweeper.start(desktop, board=KNOWN)
    game.click((0, 0))
    game.click((2, 0), "Button3")
    game.click((2, 3))
    game.wait_for_status("A proven mine. A safe move existed.")
    assert (game.sign((1, 4)), game.sign((2, 0)), game.sign((2, 2))) == ("L", "F", "o")
    game.wait_for_status("u: undo. F7: replay.")
    game.press("F7")
    desktop.wait_for(lambda: "move 3 of 3" in game.value("figures", "label"))
    game.press("Escape")
    game.forget_widgets()
    assert game.window("player").get_attributes().map_state == 0
    game.wait_for_status("A proven mine. A safe move existed.")
    assert game.finish() == ""


def test_a_guess_gets_its_risk_and_the_offer_gives_way_to_it_again(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    session = new_session()
    session.coach.offer = lambda: "offer"
    session.play_board(Board(Grid(3, 4), frozenset({0, 6, 11})))
    session.play("open", 8)
    session.play("open", 11)
    verdict = rest(session)
    assert "%" in verdict.text
    for text in ("offer", verdict.text):
        session.moment[0] += session.coach.seconds_to_turn
        session.work()
        assert session.coach.advice == verdict._replace(text=text, brief=session.coach.advice.brief)
    assert session.coach.seconds_to_turn is None
    session.close()


def test_the_copy_after_a_death_is_the_position_before_the_step(monkeypatch, tmp_path):
    session = crossing(monkeypatch, tmp_path, {7, 17})
    session.play("step", 6)
    before = position_text(session)
    session.play("step", 7)
    assert (session.game.fatal_cell, position_text(session)) == (7, before)
    session.close()


def test_a_replay_counts_the_mans_steps_and_leads_back_to_the_round(monkeypatch, tmp_path):
    session = crossing(monkeypatch, tmp_path, {12, 7})
    session.play("mined", 12)
    session.walk()
    session.play("step", 12 - 5)
    steps = session.game.moves
    session.play_again()
    session.play("step", 1)
    session.watch("last")
    session.playback.seek_move(3)
    assert steps > 3
    assert session.replay_figures()[0].endswith(f"move {steps} of {steps}")
    session.leave_replay()
    assert (session.playback, session.game.man, session.game.moves) == (None, 1, 1)
    session.close()


def test_the_mines_that_the_super_mine_has_shown_count_in_the_verdict(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    session = RoundSession(None)
    session._begin(Round(Board(Grid(9, 9), frozenset({0, 1, 80})), 0, 120), None)
    session.play("mark", 0)
    session.play("open", 80)
    assert rest(session).text == "That had 2% risk. A safe move existed, as shown."
    session.close()
