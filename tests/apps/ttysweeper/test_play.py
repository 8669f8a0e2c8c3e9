"""Playing ttysweeper: keys, the mouse, the rules and what is kept."""

import pytest

from tests.support.terminal import TtySweeper, environment
from tests.support.tool import run_tool
from tests.support.underway import counts
from xpygames.rules.sweep import FIRST_CLICKS

BOARD = ".*...\n.....\n.....\n.....\n...*.\n"
COVERED = "##### " * 5
OPENED = "##100 11100 00000 00111 001##"


@pytest.fixture
def on_board(tmp_path):
    (tmp_path / "board").write_text(BOARD)
    return lambda *options: TtySweeper(tmp_path, "-board", "board", *options)


def test_every_moving_key_and_the_edges(tmp_path):
    with TtySweeper(tmp_path) as game:
        game.expect("30x16, 99 mines")
        game.expect(r"Mines 99 +Time 0")
        assert game.field == ["#" * 30] * 16
        assert game.cursor == (7, 14)
        arrows = [[f"\x1b{lead}{letter}" for letter in "DBCA"] for lead in "[O"]
        for keys in ("hjlk", "asdw", "4268", *arrows):
            for key, place in zip(keys, [(7, 13), (8, 13), (8, 14), (7, 14)], strict=True):
                game.send(key)
                game.expect_cursor(*place)
        for keys, place in [
            ("h" * 40 + "k" * 40, (0, 0)),
            ("l" * 40 + "j" * 40, (15, 29)),
            ("\x1b[5~", (0, 29)),
            ("\x1b[H", (0, 0)),
            ("\x1b[6~", (15, 0)),
            ("\x1b[F", (15, 29)),
            ("\x1bOP\x1b[15~\x1b[[A\xc3\xa9\x00k", (14, 29)),
        ]:
            game.send(keys)
            game.expect_cursor(*place)
        game.quit()


def test_new_game_keys(tmp_path):
    with TtySweeper(tmp_path, "-lev", "Beginner") as game:
        game.expect("9x9, 10 mines")
        for key, columns, rows, mines in [
            ("V", 8, 8, 10),
            ("v", 9, 9, 10),
            ("i", 16, 16, 40),
            ("e", 30, 16, 99),
            ("n", 30, 20, 90),
            ("N", 20, 20, 60),
            ("m", 15, 15, 33),
            ("M", 10, 10, 15),
        ]:
            game.send(key)
            game.expect(f"{columns}x{rows}, {mines} mines")
            game.expect_field(f"{'#' * columns} " * rows)
            game.expect_cursor((rows - 1) // 2, (columns - 1) // 2)
        game.send("lf")
        game.expect("Mines 14")
        game.send("b")
        game.expect_field("########## " * 10)
        game.expect_cursor(4, 4)


@pytest.mark.parametrize("step", ["g", "\r", " "])
def test_the_last_safe_cell_wins_without_a_flag(on_board, step):
    with on_board() as game:
        game.expect_field(COVERED)
        game.send(step)
        game.expect_field(OPENED)
        game.send(f"kkhh{step}jjjjllll{step}")
        game.expect_field("1F100 11100 00000 00111 001F1")
        game.expect(r"Won in [\d.]+ s\. No record: [a-z ]+\. 3BV 3, 3BV/s \S+, efficiency 100%")


def test_marks_cycle_and_only_exact_flags_win(on_board):
    with on_board() as game:
        game.expect_field(COVERED)
        for key, face in zip("f0f0", "F?#F", strict=True):
            game.send(key)
            game.expect_field(f"##### ##### ##{face}## ##### #####")
        game.send("g")
        game.expect_field(OPENED)
        game.expect("Mines 2")
        game.send("kkhfjjjjlllf")
        game.expect_field("#F100 11100 00000 00111 001#F")
        game.send("fhf")
        game.expect("Won in")


def test_the_rules_can_be_switched_off(on_board):
    with on_board("-noflagswin", "-noquestionmarks") as game:
        game.expect_field(COVERED)
        game.send("gkkhfjjjjllf")
        game.expect_field("#F100 11100 00000 00111 001F#")
        game.send("f")
        game.expect_field("#F100 11100 00000 00111 001##")


def test_the_step_key_opens_a_flagged_mine_and_loses(on_board):
    with on_board() as game:
        game.expect_field(COVERED)
        game.send("gkkhhflfg")
        game.expect_field("X@100 11100 00000 00111 001*#")
        game.expect("That was a mine")


def test_a_safe_chord_waits_for_the_right_flags(on_board):
    with on_board() as game:
        game.expect_field(COVERED)
        game.send("gkkhhfjgl")
        game.expect_cursor(1, 1)
        game.expect_field("F#100 11100 00000 00111 001##")
        game.send("khfflfjg")
        game.expect_field("1F100 11100 00000 00111 001##")


def test_an_unsafe_chord_says_that_a_flag_was_wrong(on_board):
    with on_board("-nosafechord") as game:
        game.expect_field(COVERED)
        game.send("gkkhhfjg")
        game.expect("A flag was wrong")
        game.expect_field("X@100 11100 00000 00111 001*#")


def test_mouse(on_board):
    with on_board() as game:
        game.expect_field(COVERED)
        assert game.has_mode(1000) and game.has_mode(1006)
        game.send("\x1b[<0;1;1M\x1b[<0;999;999m")
        game.click(65, 0, 0)
        game.expect_cursor(3, 2)
        game.click(64, 0, 0)
        game.expect_cursor(2, 2)
        game.expect_field(COVERED)
        y, x = game.place_of(3, 0)
        game.send(f"\x1b[M {chr(33 + x)}{chr(33 + y)}\x1b[M#{chr(33 + x)}{chr(33 + y)}")
        game.expect_field(OPENED)
        game.click(2, 0, 1)
        game.click(0, 0, 1)
        game.click(1, 1, 1)
        game.expect_field("1F100 11100 00000 00111 001##")
        game.click(0, 4, 4)
        game.expect("Won in")
        game.click(2, 0, 1)
        game.click(0, 2, 0)
        game.expect_cursor(2, 0)
        assert game.field == ["1F100", "11100", "00000", "00111", "001F1"]


def test_the_mouse_reaches_far_columns_and_scrolls_nothing(tmp_path):
    options = ("-rows", 2, "-columns", 500)
    with TtySweeper(tmp_path, *options, size=(8, 303), TERM="screen") as game:
        game.expect("500x2")
        game.click(2, 1, 149)
        game.expect_field(f"{'#' * 150} {'#' * 149}F")


def test_the_custom_prompt_asks_until_valid(tmp_path):
    with TtySweeper(tmp_path) as game:
        game.expect("30x16")
        game.send("fc")
        game.expect(r"Columns \(2 to 1000\) \[30\]")
        game.send("5\r\x1b")
        game.expect("Mines 98")
        game.send("c")
        for wrong in ("1", "1001", "q", "-3", "2 2"):
            game.send(wrong + "\r")
            game.expect(f'Columns must be a number from 2 to 1000, not "{wrong}"')
        game.send("99\x1549\x7f\r\r64\r")
        game.expect('Mines must be a number from 0 to 63, not "64"')
        game.send(" 63\r")
        game.expect("4x16, 63 mines")


@pytest.mark.parametrize("first_click", FIRST_CLICKS)
def test_the_fullest_field_is_dealt(tmp_path, first_click):
    with TtySweeper(tmp_path, "-mines", 479, "-firstclick", first_click, "-seed", 1) as game:
        game.expect("479 mines")
        game.send("g")
        game.expect("Boom" if first_click == "any" else "Won in")


def test_the_clock_ticks_and_resumes_and_the_game_replays(on_board, tmp_path):
    with on_board() as game:
        game.expect_field(COVERED)
        game.send("g")
        game.expect("Time [1-9]")
        game.quit()
    with TtySweeper(tmp_path, "-resume") as game:
        game.expect_field(OPENED)
        assert "Time 0" not in game.text
        game.send("kkhhgjjjjllllg")
        score = game.expect(r"Won in [\d.]+ s")[0]
        game.quit()
    printed = run_tool("history", "-replay", "1", env=environment(tmp_path))
    (tmp_path / "won.json").write_text(printed.stdout)
    for source in ("last", "history:1", "won.json"):
        with TtySweeper(tmp_path, "-replay", source) as game:
            game.expect("Replay: 5x5")
            game.send("kkhg")
            game.expect(score)
            game.expect_cursor(4, 4)
    with TtySweeper(tmp_path, "-resume") as game:
        assert game.exit_status() == 1
        assert "no unfinished game" in game.text


def test_records_count_unhelped_games(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    level = ("-rows", 2, "-columns", 2, "-mines", 3)
    for options, is_record in [(("-seed", 1), False), ((), True), (("-replay", "best"), False)]:
        with TtySweeper(tmp_path, *level, *options) as game:
            game.expect("Mines")
            game.send("g")
            game.expect("efficiency")
            assert ("A record!" in game.text) == is_record
            game.quit()
    assert counts() == (1, 1, 1)


def test_a_warning_waits_until_the_screen_is_given_back(tmp_path):
    (tmp_path / "data").write_text("in the way")
    with TtySweeper(tmp_path, "-mines", 0) as game:
        game.expect("0 mines")
        game.send("g")
        game.expect("Not saved")
        game.quit()
        during, _, after = game.output.rpartition(b"\x1b[?1049l")
        assert b"Warning" in after and b"Warning" not in during


def test_a_lost_game_has_figures_in_the_status_and_on_a_page(on_board):
    with on_board() as game:
        game.expect_field(COVERED)
        game.send("gS")
        game.expect("Statistics come when the game is over")
        game.send("kkhg")
        game.expect("3BV 1/3")
        game.send("S")
        game.expect(r"(?s)Left clicks +2\b.*ZiNi +3\b.*Path +36 pixels")
        game.send("x")
        game.expect("Boom")
