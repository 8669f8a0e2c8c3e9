"""Taking a position, or a no-guess board with its start, out of a game."""

import pytest

from tests.support.terminal import TtySweeper
from tests.support.xsweeper import KNOWN, start
from xpygames.play.sweeping import SweepSession
from xpygames.rules.sweep import LEVELS, Rules
from xpygames.solvers.position import HIDDEN, Position
from xpygames.store.formats.boards import read_deal

SEEN = "7x5x4\n0000000\n1111100\nFHHH100\nHHHH111\nHHHHHHH\n"


def clipboard(desktop):
    return desktop.run("xclip", "-o", "-selection", "clipboard").stdout


def test_xsweeper_copies_and_saves_what_is_seen_but_not_in_a_pause(desktop):
    game = start(desktop, board=KNOWN)
    game.click((0, 0))
    game.click((2, 0), "Button3")
    game.choose("boards", "copy")
    assert (clipboard(desktop), game.status) == (SEEN, "The position is copied.")
    game.choose("boards", "position")
    game.dialog("savePosition").click("ok")
    assert (desktop.home / "position-1.mine").read_text() == SEEN
    game.point("message")  # the keys follow the pointer, which the dialog left outside
    game.press("Pause")
    game.press("Ctrl+c")  # the menu's entry is grey now
    assert "hidden during a pause" in " ".join(game.status.split())
    assert game.finish() == ""


@pytest.mark.parametrize(
    "command", [("xmines", "-seed", 1), ("xsupermine", "-scenario", "easy")], ids=lambda c: c[0]
)
def test_the_other_games_copy_too(desktop, command):
    game = desktop.start(*command)
    game.point("R5C5")
    game.press("Ctrl+c")
    position = Position.parse(clipboard(desktop), None)
    assert position.mines >= 10 and HIDDEN in position.cells
    assert game.finish() == ""


def test_xsweeper_marks_the_start_until_a_cell_is_open(desktop):
    game = start(desktop, board=KNOWN + "# start: row 0, column 5\n")
    game.click((2, 0), "Button3")
    assert game.sign((0, 5)) == "o" and "Start at the marked cell." in game.status
    game.click((0, 5))
    assert game.sign((0, 5)) == "." and "Start" not in game.status
    game.choose("boards", "again")
    assert game.sign((0, 5)) == "o"


def test_ttysweeper_goes_to_the_start_and_saves_new_files(tmp_path):
    (tmp_path / "board").write_text(KNOWN + "# start: row 0, column 5\n")
    (tmp_path / "position-1.mine").write_text("precious")
    with TtySweeper(tmp_path, "-board", "board") as game:
        game.expect("Start at the marked cell")
        game.expect_cursor(0, 5)
        game.send("gX")
        game.expect("position-2.mine")
    assert (tmp_path / "position-1.mine").read_text() == "precious"
    assert (tmp_path / "position-2.mine").read_text() == SEEN.replace("F", "H")


@pytest.mark.parametrize("then", ["nothing", "undo", "resume", "again"])
def test_a_no_guess_board_keeps_its_start(tmp_path, monkeypatch, then):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def new_session():
        return SweepSession(LEVELS["intermediate"], Rules(no_guess=True), 1, lambda grid: "")

    session = new_session()
    session.play("mark", 0)
    session.play("open", 37)
    while session.coach.is_busy:
        session.work()
    if then == "undo":
        session.undo()
    elif then == "resume":
        session.close()
        (session := new_session()).resume()
    elif then == "again":
        session.play_again()
        assert session.coach.advice.cell == 37
    session.save_board(str(tmp_path / "board"))
    session.close()
    assert read_deal(str(tmp_path / "board"))[:2] == (session.game.board, 37)
