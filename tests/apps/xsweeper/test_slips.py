"""No slip costs a game of xsweeper, and its records are fair."""

import signal

import pytest
from Xlib import X, Xutil
from Xlib.protocol import event as events

from tests.support.running import is_viewable
from tests.support.underway import STILL_COVERED, UNDERWAY, counts, saved_moves, store_game
from tests.support.xmcheat import PLACE, run_bot, start_twm
from tests.support.xsweeper import KNOWN, last_game, start
from xpygames.store.formats.replays import REPLAY_FORMATS
from xpygames.store.unfinished import saved_games

MINE, SAFE = (2, 0), (2, 1)
UNDONE = "No record: a move was undone."


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    """Of a stored game that counts."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".local/share"))
    return store_game()


def resume(desktop, *options):
    game = start(desktop, "-resume", *options)
    game.point(SAFE)
    return game


def win(game):
    for cell in STILL_COVERED:
        game.click(cell)
    assert game.status.startswith("Won in")


def said(game):
    return " ".join(game.status.split())


def test_undo_and_redo_also_from_a_loss_which_stays_counted(desktop):
    game = resume(desktop)
    before = game.look("cell")
    game.click(MINE)
    lost = game.signs()
    assert (lost[2][0], counts()) == ("!", (1, 0, 0))
    for undo, redo in (("u", "Shift+u"), ("Ctrl+z", "Ctrl+Shift+z"), ("u", "Ctrl+r")):
        game.press(undo)
        assert game.look("cell").rows == before.rows and UNDONE in said(game)
        game.press(redo)
        assert game.sign(MINE) == "!"
    game.press("u")
    game.click(SAFE, "Button3")
    game.press("Shift+u")
    assert (said(game), game.sign(MINE)) == ("Nothing to redo.", "#")
    game.press("u", "u", "u")
    assert said(game) == "Nothing to undo." and set("".join(game.signs())) == {"#"}
    game.press("Shift+u")
    win(game)
    assert "No record: undo." in said(game) and counts() == (1, 0, 0)


def test_a_game_left_for_a_new_one_comes_back_and_counts_as_before(desktop):
    game = resume(desktop)
    before = game.signs()
    game.press("e", "Shift+m")
    assert said(game) == "10x10, 15 mines. The last game can still be resumed."
    game.press("Shift+r")
    assert (game.shape, game.signs(), counts()) == ((7, 5), before, (0, 0, 0))
    win(game)
    assert "A record!" in game.status and counts() == (1, 1, 1)


def test_the_first_move_of_a_new_game_gives_up_the_old_one(desktop):
    game = resume(desktop)
    game.press("b")
    game.click(SAFE, "Button3")
    desktop.wait_for(lambda: counts() == (1, 0, 0), "the loss")
    game.press("Shift+r")
    assert "no unfinished game" in said(game) and game.sign(SAFE) == "F"


def test_a_pause_hides_the_field_and_stops_the_clock(desktop):
    game = resume(desktop)
    before = game.look("cell")
    for key in ("Pause", "p"):
        game.press(key)
        assert game.status.startswith("Paused") and set("".join(game.signs())) == {"_"}
        game.click(MINE)
        game.press("u", "t", "o", key)
        assert game.look("cell").rows == before.rows and said(game) == "7x5, 4 mines"
    game.click(SAFE)
    game.press("p")
    seconds = game.text("time")
    desktop.wait_for(lambda: saved_moves() == [2], "the save, which takes a second")
    assert game.text("time") == seconds
    assert game.finish() == ""
    [(file, saved)] = saved_games()
    assert (file.replay_in(saved).milliseconds // 1000, counts()) == (int(seconds), (0, 0, 0))


def test_with_the_clock_stopped_a_pause_does_nothing_and_shift_p_switches_no_guess(desktop):
    game = start(desktop, "-level", "beginner")
    game.point(SAFE)
    game.press("Pause", "p")
    assert (said(game), game.sign(SAFE)) == ("9x9, 10 mines", "#")
    game.press("Shift+p")
    assert said(game) == "9x9, 10 mines, no guessing"


def test_iconifying_pauses_and_a_pause_by_key_outlasts_it(private_desktop):
    desktop = private_desktop()
    start_twm(desktop)
    game = resume(desktop, *PLACE)

    def iconify_and_restore():
        data = (32, [Xutil.IconicState, 0, 0, 0, 0])
        kind = desktop.atom("WM_CHANGE_STATE")
        message = events.ClientMessage(window=game.shell, client_type=kind, data=data)
        desktop.root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        desktop.wait_for(lambda: not is_viewable(game.shell), "the icon")
        game.wait_for_status("Paused")
        game.shell.map()
        desktop.wait_for(lambda: is_viewable(game.shell), "the window")
        game.settle()

    iconify_and_restore()
    assert (said(game), game.sign((1, 0))) == ("7x5, 4 mines", "1")
    game.press("Pause")
    iconify_and_restore()
    assert game.status.startswith("Paused") and game.sign((1, 0)) == "_"


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGQUIT])
def test_a_killed_game_is_recovered_and_sets_no_best_time(desktop, number):
    game = resume(desktop)
    game.click(SAFE)
    desktop.wait_for(lambda: saved_moves() == [2], "the save")
    game.process.send_signal(number)
    game.wait()
    game = resume(desktop)
    notice = "No best time: the game was recovered."
    assert game.sign(SAFE) == "1" and notice in said(game)
    win(game)
    assert "No best time" in said(game) and counts() == (1, 1, 0)


def test_one_unfinished_game_opens_in_one_window_only(desktop):
    first = resume(desktop)
    second = start(desktop, "-resume", "-level", "s", "-geometry", "+600+0")
    assert "no unfinished game" in said(second)
    first.click(MINE)
    second.point(SAFE)
    second.press("Shift+r")
    assert "no unfinished game" in said(second)
    assert (second.shape, counts()) == ((10, 10), (1, 0, 0))


def test_a_kill_does_not_clear_a_game_of_its_hint(desktop):
    game = resume(desktop)
    game.press("t")
    game.process.kill()
    game.wait()
    game = resume(desktop)
    assert "No record: a hint was given." in said(game)
    win(game)
    assert "No record: hint." in said(game) and counts() == (0, 0, 0)


def test_a_game_played_on_through_a_replay_is_practice_when_resumed(desktop):
    (desktop.home / "copy.json").write_bytes(REPLAY_FORMATS["xsweeper"].encode(UNDERWAY))
    game = start(desktop, "-replay", "copy.json")
    desktop.wait_for(lambda: game.sign((1, 0)) == "1", "the replay's move")
    game.click(MINE)
    assert game.sign(MINE) == "!" and game.finish() == ""
    game = resume(desktop)
    assert "No record: it was shown as a replay." in said(game)
    win(game)
    assert counts() == (0, 0, 0)


def test_the_bot_sets_no_record_whatever_the_translations(desktop):
    game = resume(desktop, *PLACE, "-xrm", "XSweeper.translations: <Key>F12: Quit()")
    assert run_bot(desktop, "-solve")[0] == 0
    assert said(game).startswith("Won") and "No record: " in said(game)
    assert (last_game(desktop).help, counts()) == ("bot", (0, 0, 0))


def test_advice_on_an_untouched_field_is_free_and_later_advice_is_told(desktop):
    game = start(desktop, "-rows", 3, "-columns", 3, "-mines", 6)
    game.point((1, 1))
    game.press("t", "o", "o")
    game.click((1, 1))
    assert said(game) == "3x3, 6 mines"
    game.press("o")
    assert "No record: " in said(game) and "odds" in said(game).partition("No record")[2]


def test_odds_after_a_loss_are_those_before_it_and_cost_the_next_game_nothing(desktop):
    game = resume(desktop)
    frontier = [(2, 3), (3, 3), (4, 4)]
    game.click(MINE)
    plain = [game.look(cell).rows for cell in frontier]
    game.press("o")

    def shows_odds():
        return all(game.look(cell).rows != old for cell, old in zip(frontier, plain, strict=True))

    desktop.wait_for(shows_odds, "the odds")
    assert game.sign((2, 2)) == "o"
    game.press("e")
    game.forget_widgets()
    game.click(SAFE)
    assert said(game) == "30x16, 99 mines"


def test_a_known_field_is_told_at_the_start_and_the_end(desktop):
    game = start(desktop, board=KNOWN)
    assert said(game) == "7x5, 4 mines. No record: the field is known."
    game.click((0, 0))
    win(game)
    assert "No record: board." in said(game)
