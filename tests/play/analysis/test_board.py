"""The analysis board as a mode of the session, with no display."""

from xpygames.play.analysis.board import AnalysisBoard
from xpygames.play.analysis.session import AnalysingSession
from xpygames.play.analysis.sketch import sketch_of, sketch_of_text
from xpygames.play.fairness import Help
from xpygames.play.positions import position_text
from xpygames.rules.grid import Grid
from xpygames.rules.sweep import COVERED, LEVELS, Rules
from xpygames.solvers.position import HIDDEN

PAIR = "3x2x1\nH10\nH10\n"


def playing(seed=1):
    session = AnalysingSession(LEVELS["expert"], Rules("opening"), seed, lambda grid: "")
    session.play("open", 200)
    return session


def test_a_cell_stays_in_doubt_until_it_is_set():
    session = playing()
    session.analyse(sketch_of(Grid(9, 9), bytes([HIDDEN] * 81), (), {3, 4}, None), AnalysisBoard)
    board = session.board
    assert [note.split()[:2] for note in board.notes] == [["2", "cells"], ["No", "total"]]
    board.set_cell(3, COVERED)
    board.set_cell(4, 1)
    board.set_total(10)
    assert board.notes == []
    session.close()


def test_a_new_game_has_the_level_from_before_and_the_old_one_can_be_resumed():
    session = playing()
    game = session.game
    session.analyse(sketch_of_text(PAIR), AnalysisBoard)
    session.new_game()
    assert (session.board, session.game.level) == (None, LEVELS["expert"])
    session.resume()
    assert session.game is game
    session.close()


def test_the_way_back_leads_through_a_replay_to_the_game_which_is_now_practice():
    session = playing(None)
    session.play("open", min(session.game.board.mines))
    session.settle()
    session.new_game()
    session.play("open", 100)
    shown, text = bytes(session.game.shown), position_text(session)
    session.watch("last")
    playback = session.playback
    session.analyse(sketch_of_text(text), AnalysisBoard)
    session.leave_board()
    assert session.playback is playback and not playback.is_running
    session.leave_replay()
    assert (session.game.shown, session.fairness.help) == (shown, Help.ANALYSIS)
    session.close()
