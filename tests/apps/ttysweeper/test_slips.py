"""No slip costs a game of ttysweeper, and its records are fair."""

import re
import signal

import pytest

from tests.support.terminal import TtySweeper
from tests.support.underway import STILL_COVERED, UNDERWAY, counts, saved_moves, store_game
from xpygames.store.formats.replays import REPLAY_FORMATS

MINE, SAFE = (2, 0), (2, 1)
FIELD = "0000000 1111100 ####100 ####111 #######"
ONE_MORE = FIELD.replace("####100", "#1##100")


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    """Of a stored game that counts."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return store_game()


def win(game):
    for cell in STILL_COVERED:
        game.click(0, *cell)
    game.expect("Won in")


def test_undo_and_redo_also_from_a_loss_which_stays_counted(tmp_path):
    with TtySweeper(tmp_path, "-resume") as game:
        game.expect_field(FIELD)
        game.click(0, *MINE)
        for redo in "U\x12":
            game.expect("Boom")
            game.send("u")
            game.expect(r"7x5, 4 mines\. No record: a move was undone\.")
            game.expect_field(FIELD)
            game.send(redo)
        game.expect("Boom")
        game.send("u")
        game.expect_field(FIELD)
        win(game)
        game.expect("No record: ")
        game.quit()
    assert counts() == (1, 0, 0)


def test_a_left_game_and_a_paused_one_come_back_and_count(tmp_path):
    with TtySweeper(tmp_path, "-resume") as game:
        game.expect_field(FIELD)
        game.send("e")
        game.expect(r"30x16, 99 mines\. The last game can still be resumed\.")
        game.send("pP")  # with the clock stopped, p does nothing
        game.expect("no guessing")
        game.send("R")
        for key in ("p", "\x1b[P"):
            game.expect_field(FIELD)
            game.send(key)
            game.expect("Paused")
            game.expect_field("0000000 " * 5)
            game.click(0, *MINE)
            game.send("uto" + key)
        game.expect_field(FIELD)
        win(game)
        game.expect("A record!")
        game.quit()
    assert counts() == (1, 1, 1)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGQUIT])
def test_a_killed_game_is_recovered(tmp_path, number):
    with TtySweeper(tmp_path, "-resume") as game:
        game.expect_field(FIELD)
        game.click(0, *SAFE)
        game.wait(lambda: saved_moves() == [2])
        game.process.send_signal(number)
        assert game.exit_status() == -number
    with TtySweeper(tmp_path, "-resume") as game:
        game.expect_field(ONE_MORE)
        win(game)
        is_whole = number == signal.SIGQUIT  # which the terminal catches, to save all
        game.expect("A record!" if is_whole else "No best time: ")
        game.quit()
    assert counts() == (1, 1, int(is_whole))


def test_one_terminal_has_the_game_and_a_kill_does_not_clear_it_of_its_hint(tmp_path):
    with TtySweeper(tmp_path, "-resume") as game:
        game.expect_field(FIELD)
        with TtySweeper(tmp_path, "-resume") as second:
            assert second.exit_status() == 1 and "no unfinished game" in second.text
        game.send("t")
        game.expect(r"No\s+record:")
    with TtySweeper(tmp_path, "-resume") as game:
        game.expect("No record: a hint was given")
        win(game)
        game.quit()
    assert counts() == (0, 0, 0)


def test_a_game_played_on_through_a_replay_is_practice_when_resumed(tmp_path):
    (tmp_path / "copy.json").write_bytes(REPLAY_FORMATS["xsweeper"].encode(UNDERWAY))
    with TtySweeper(tmp_path, "-replay", "copy.json") as game:
        game.expect_field(FIELD)
        game.click(0, *MINE)
        game.expect("Boom")
        game.send("R")
        game.expect("No record: it was shown as a replay")
        win(game)
        game.quit()
    assert counts() == (0, 0, 0)


def test_odds_after_a_loss_and_advice_on_an_untouched_field_are_free(tmp_path):
    with TtySweeper(tmp_path, "-resume") as game:
        game.expect_field(FIELD)
        game.click(0, *MINE)
        game.expect("Boom")
        game.send("o")
        game.expect(r"\*\*.*ok \*\*")
        game.send("etoog")
        game.expect("30x16, 99 mines")
        game.wait(lambda: saved_moves() == [1] and re.search(r"\d", "".join(game.field)))
        assert "No record" not in game.text
