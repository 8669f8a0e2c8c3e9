"""The controls of a replay, in xsweeper, xmines and ttysweeper."""

import pytest

from tests.support import manual, xsweeper
from tests.support.running import is_viewable
from tests.support.terminal import TtySweeper
from xpygames.apps.ttysweeper.keys import REPLAY_BINDINGS
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Rules
from xpygames.store.formats.clubs import write_replay

BOARD = Board(Grid(3, 4), frozenset({1, 3, 10}))
# So far apart that none comes by itself.
MOVES = (Move(0, "open", 0), Move(100_000, "mark", 1), Move(200_000, "open", 3))
EVENTS = [(0, "lc", 8, 8), (0, "lr", 8, 8), (99_900, "mv", 24, 40), (100_000, "mv", 24, 8)]
EVENTS += [(100_000, "rc", 24, 8), (100_100, "rr", 24, 8)]
EVENTS += [(200_000, "lc", 56, 8), (200_000, "lr", 56, 8)]
TRACK = Track(tuple(MouseEvent(*each) for each in EVENTS))
PINK = (0xF0, 0x14, 0x8C)


@pytest.fixture
def watch(desktop):
    def start(*options):
        replay = Replay(BOARD, Rules("any"), MOVES, 200_000, False, track=TRACK)
        replay = replay._replace(player="Zoë", ended="2019-03-02 10:11:12")
        write_replay(str(desktop.home / "game.evf"), replay)
        game = xsweeper.start(desktop, "-replay", "game.evf", *options)
        desktop.wait_for(lambda: "move 1 of 3" in figures(game), "the first move")
        game.point("message")
        return game

    return start


def figures(game):
    return game.value("figures", "label")


def top_row(game):
    return "".join(game.sign((0, column)) for column in range(4))


def test_buttons_keys_and_the_bar_move_through_a_replay(watch, desktop):
    game = watch("-xrm", "*trackTime: 0")
    assert game.value("played", "label") == "2019-03-02 10:11  Zoë"
    game.click("faster")
    game.press("Up")
    assert (game.text("speed"), game.text("run")) == ("2x", "pause")
    game.click("stepforward")
    assert (game.text("minecount"), game.text("run")) == ("2", "run")
    assert figures(game) == "100.00 of 200.00 s, move 2 of 3\n3BV 1/6, 3BV/s 0.01, IOE 0.50"
    game.press("End")
    assert top_row(game) == "1F#!"
    game.press("Left", "Shift+Left")
    assert figures(game).startswith("95.00 of 200.00 s, move 1 of 3")
    x, y, width, _ = game.box("place")
    desktop.move(x + width // 4, y + 3)
    game.hold(1)
    for along, moves in ((width * 3 // 4, 2), (width + 50, 3), (-1, 0)):
        desktop.move(x + along, y + 3)
        desktop.wait_for(lambda moves=moves: f"move {moves} of" in figures(game), "the seek")
    game.release(1)
    assert (top_row(game), game.finish()) == ("####", "")


@pytest.mark.parametrize("geometry", ["", "400", "400x400"])
def test_playing_on_gives_back_the_usual_window_and_keys(watch, desktop, geometry):
    game = watch("-xrm", f"xsweeper.geometry: {geometry}")
    (width, height), controls = game.size(), game.size("player")[1]
    game.press("Right", "Return")
    assert not is_viewable(game.window("player"))
    assert game.size() == (width, height if "x" in geometry else height - controls - 4)
    game.press("Right", "f")
    assert game.text("minecount") == "1" and game.finish() == ""


def test_the_track_lies_over_the_cells_and_survives_another_field(watch, desktop):
    game = watch()

    def middle(cell):
        x, y, width, height = game.box(cell)
        return desktop.look(desktop.root, (x + width // 2, y + height // 2, 1, 1)).ground

    game.press("Right")
    assert [middle((row, 1)) for row in range(3)] == [PINK] * 3
    game.press("Shift+Right")
    assert PINK not in [middle((row, 1)) for row in range(3)], "a ring, and no trail"
    game.press("e")
    assert (game.shape, game.finish()) == ((30, 16), "")


def test_xmines_steps_gives_reasons_and_plays_on(desktop):
    game = desktop.start("xmines", "-rows", 3, "-columns", 3, "-mines", 0)
    game.point("message")
    game.press("Right", "Down", "n")
    game.finish()
    game = desktop.start("xmines", "-replay", "last")
    game.point("message")
    game.press("End", "Left", "Left", "t")
    assert (game.text("movecount"), game.text("hintcount")) == ("1", "0")
    desktop.wait_for(lambda: "safe" in game.value("message", "label").lower(), "the reason")
    game.press("bracketright")
    desktop.wait_for(lambda: "Every move" in game.value("message", "label"), "the review")
    game.click("playon")
    game.click("message", "Down")
    assert (game.text("movecount"), game.finish()) == ("2", "")


def test_keys_and_buttons_jump_between_the_moves_that_were_not_proven(watch):
    game = watch("-xrm", "*trackTime: 0")
    game.press("bracketright")
    game.wait_for_status("Guess 1 of 1.")
    assert figures(game).startswith("200.00 of 200.00 s, move 2 of 3")
    assert game.sign((0, 3)) == "?"
    game.click("previousguess")
    game.wait_for_status("1 guess")
    assert (game.sign((0, 3)), game.finish()) == ("#", "")


def test_ttysweeper_has_keys_for_it(tmp_path):
    write_replay(str(tmp_path / "game.evf"), Replay(BOARD, Rules("any"), MOVES, 200_000, False))
    with TtySweeper(tmp_path, "-replay", tmp_path / "game.evf") as game:
        for keys, text in (
            ("\x1bOA", r"1\.5x .* move 1 of 3"),
            ("\x1bOC", r"paused +100\.00 of 200\.00 s, move 2 of 3"),
            ("\x1b[5~", r"95\.00 of"),
            ("[", "1 guess in all"),
            ("]", r"■.\?(.|\n)*Guess 1 of 1\. (.|\n)*move 2 of 3"),
            ("\x1bOF", "Boom"),
            ("\x1bOD\r", "No record"),
        ):
            game.expect("Mines")
            game.send(keys)
            game.expect(text)
        game.quit()
    listed = manual.tags("ttysweeper.6", "KEYS IN A REPLAY")
    assert listed == [" ".join(binding.keys) for binding in REPLAY_BINDINGS]


@pytest.mark.parametrize("command", ["xsweeper", "xmines"])
def test_the_help_has_its_keys_as_they_are_bound(desktop, command):
    def help_text(*options):
        game = desktop.start(command, *options)
        game.point("message")
        game.press("F1")
        text = " ".join(game.other_shell().value("text", "label").split())
        assert game.finish() == ""
        return text

    usual = help_text()
    for keys in ("run Space, p", "on Shift-Left, Shift-Right", "move [, ]", "Return, Num Enter"):
        assert keys in usual
    assert "pause or run z " in help_text("-xrm", "*player.accelerators: <Key>z: Replay(pause)")


@pytest.mark.parametrize("command", ["xsweeper", "xmines"])
def test_a_jump_at_the_end_of_a_win_gives_the_summary(desktop, command):
    game = desktop.start(command, "-rows", 3, "-columns", 3, "-mines", 0)
    game.click((1, 1))
    game.click((2, 2))
    assert game.finish() == ""
    game = desktop.start(command, "-replay", "last")
    game.point("message")
    game.press("End", "bracketright")
    desktop.wait_for(lambda: "proven safe" in game.value("message", "label"), "the summary")


def test_the_help_words_a_double_click(desktop):
    game = desktop.start("xcubes", "-xrm", "*form.translations: #override Ctrl<Key>(2)z: Undo()")
    game.click("info")
    text = game.other_shell().value("text", "label")
    assert "right click twice, r;" in text
    assert "Ctrl-Z twice" in text
    assert "<" not in text


def test_keypad_keys_steer_as_their_twins_do(watch):
    game = watch()
    for key, move in [("KP_End", 3), ("KP_Left", 2), ("KP_Home", 0), ("KP_Right", 1)]:
        game.press(key)
        assert f"move {move} of 3" in figures(game), key
