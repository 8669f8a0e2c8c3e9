"""The analysis board, with real keys, buttons and a real clipboard."""

import io

import pytest
from PIL import Image

from tests.support.xsweeper import KNOWN, is_lit, start

PAIR = "3x2x1\nH10\nH10\n"


def on_board(desktop, text, *options):
    (desktop.home / "p.mine").write_text(text)
    return start(desktop, "-position", "p.mine", *options)


def in_play(desktop):
    game = start(desktop, "-level", "intermediate", "-firstclick", "opening")
    game.click((8, 8))
    return game


def offer(desktop, data, target="UTF8_STRING"):
    (desktop.home / "offer").write_bytes(data)
    desktop.spawn("xclip", "-quiet", "-selection", "clipboard", "-t", target, "offer")
    desktop.wait_for(lambda: desktop.display.get_selection_owner(desktop.atom("CLIPBOARD")))


def test_the_odds_follow_keys_buttons_and_undo(desktop):
    game = on_board(desktop, PAIR)
    desktop.wait_for(lambda: "50/50" in game.value("why", "label"))
    game.click((0, 0))
    game.wait_for_status("risk here is 50%")
    game.click("set1")
    game.wait_for_status("Every safe cell is open")
    game.click((1, 0))
    game.wait_for_status("Mine")
    game.press("u", "Shift+plus")
    game.wait_for_status("no layout of 2 mines fits")
    game.press("minus")
    game.point((1, 1))
    game.press("2")
    game.wait_for_status("the 2 lit numbers")
    assert [is_lit(game.look((0, column))) for column in (1, 2)] == [True, False]
    game.press("u")
    game.wait_for_status("Nothing is proven safe")
    assert game.finish() == ""


def test_picking_a_guess_marks_its_cell(desktop):
    game = on_board(desktop, PAIR)
    desktop.wait_for(lambda: "50/50" in game.value("why", "label"))
    grounds = [game.look((row, 0)).ground for row in (0, 1)]
    game.point("message")
    game.press("Tab")
    assert [game.look((row, 0)).ground for row in (1, 0)] == grounds != grounds[::-1]


@pytest.mark.parametrize("keys", [["Shift+a"], ["Ctrl+c", "Ctrl+v"]])
def test_analysing_the_game_keeps_it_as_practice(desktop, keys):
    game = in_play(desktop)
    before = game.look("cell")
    game.press(*keys)
    game.wait_for_status("practice now")
    game.press("x", "Escape")
    game.wait_for_status("No record: the game was analysed")
    assert game.look("cell") == before


def test_a_long_paste_of_another_position_costs_no_record(desktop):
    game = in_play(desktop)
    offer(desktop, (f"// {'x' * 20_000}\n" * 100 + PAIR).encode())  # xclip sends this by INCR
    game.press("Ctrl+v")
    game.wait_for_status("Nothing is proven safe")
    game.forget_widgets()
    game.click("back")
    game.wait_for_status("16x16")
    assert "No record" not in game.status


def test_a_paste_that_is_no_position_leaves_the_game(desktop):
    game = start(desktop, board=KNOWN)
    game.point("message")
    game.press("Ctrl+v")
    game.wait_for_status("holds no text")
    offer(desktop, b"hello")
    game.press("Ctrl+v")
    game.wait_for_status("the clipboard: ")
    assert game.shape == (7, 5)


def test_a_pasted_screenshot_gets_the_usual_total(desktop):
    game = in_play(desktop)
    rows, file = game.look("cell").rows, io.BytesIO()
    picture = Image.new("RGB", (len(rows[0]), len(rows)))
    picture.putdata([pixel for row in rows for pixel in row])
    picture.save(file, "PNG")
    offer(desktop, file.getvalue(), "image/png")
    game.press("Ctrl+v")
    game.wait_for_status("practice now")
    assert "40 is assumed" in game.value("usage", "label")


def test_a_bad_file_is_named(desktop):
    (desktop.home / "p.mine").write_text("1?z\n")
    result = desktop.run("xsweeper", "-position", "p.mine")
    assert (result.returncode, "p.mine: " in result.stderr) == (1, True)


def test_drills_and_the_board_give_way_to_each_other(desktop):
    game = on_board(desktop, PAIR)
    game.choose("boards", "drill")
    game.wait_for_status("of 20")
    offer(desktop, PAIR.encode())
    game.point("message")
    game.press("Ctrl+v")
    game.wait_for_status("Nothing is proven safe")
    game.press("Escape")
    game.wait_for_status("30x16")
    assert game.finish() == ""


def test_the_chooser_opens_a_position(desktop):
    (desktop.home / "p.mine").write_text(PAIR)
    game = start(desktop, board=KNOWN)
    game.choose("boards", "openposition")
    game.dialog("openPosition")
    game.type("p.mine")
    game.press("Return")
    game.wait_for_status("Nothing is proven safe")


def test_an_assumed_total_is_one_that_fits(desktop):
    game = on_board(desktop, "???\n?8?\n???\n")
    desktop.wait_for(lambda: "so 8 is assumed" in game.value("usage", "label"))


def test_the_total_of_a_position_is_not_that_of_the_game_behind_it(desktop):
    game = on_board(desktop, "?1?\n???\n", "-mines", "1")
    game.point((0, 0))
    game.press("Escape")
    game.wait_for_status("30x16, 99 mines")
