"""Hints, odds, verdicts and no-guess deals, in the windows and in the terminal."""

from itertools import count

import pytest
from Xlib.protocol import event as events

from tests.support import xmines, xsweeper
from tests.support.picture import bitmap, contrast
from tests.support.terminal import TtySweeper
from tests.support.xsweeper import KNOWN, is_lit, last_game
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import deal
from xpygames.rules.grid import Grid

TOSS_UP = "..*\n...\n"


def shape(points):
    left, top = min(x for x, _ in points), min(y for _, y in points)
    return frozenset((x - left, y - top) for x, y in points)


def odds_in(game, cell):
    """The digits in a cell, read from its pixels. They must stand out from their ground."""
    picture = game.look(cell)
    side = 32 if picture.width >= 32 else 16
    inside = picture.inset(side // 16)
    inside = inside.crop(0, 0, inside.width, inside.height // 2 + side * 5 // 16)
    ink = inside.ink()
    assert all(contrast(color, inside.ground) >= 4.5 for color in inside.colors[1:])
    text = ""
    for _ in range(2):
        for name, digits in (("hundred", "100"), *((f"small{n}", str(n)) for n in range(10))):
            glyph = shape(bitmap(name, side))
            end = min((x for x, _ in ink), default=0) + max(x for x, _ in glyph)
            if ink and shape(first := {(x, y) for x, y in ink if x <= end}) == glyph:
                text, ink = text + digits, ink - first
                break
    return text


def test_xsweeper_hints_and_a_wrong_flag(desktop):
    game = xsweeper.start(desktop, board=KNOWN)
    game.click((0, 0))
    plain = game.signs()
    game.choose("help", "hint")
    game.wait_for_status("Mine: the 1 has no other cell for its mine.")
    assert game.signs()[1:3] == ["1111L..", "###*1.."]
    game.press("f")
    game.click((4, 6), "Button3")
    assert game.signs()[1:3] == [plain[1], "###F1.."], "the keys act on the hinted cell"
    game.click((2, 2), "Button3")
    game.press("t")
    game.wait_for_status("Wrong flag: the 1 has its mine already.")
    assert (game.sign((2, 2)), "".join(game.signs()).count("L")) == ("x", 1)
    game.press("F2")
    assert set("".join(game.signs())) == {"#"}
    game.press("t")
    game.wait_for_status("the first is safe")
    assert game.finish() == ""


@pytest.mark.parametrize(("size", "theme"), [(16, ()), (24, ("-rv",)), (32, ("-bg", "gray45"))])
def test_xsweeper_odds_follow_each_move(desktop, size, theme):
    game = xsweeper.start(desktop, "-cellsize", size, *theme, board=KNOWN)
    covered = game.look((2, 1))
    game.click((2, 2))
    game.press("o")
    desktop.wait_for(lambda: odds_in(game, (2, 1)) == "12")
    game.click((0, 0))
    desktop.wait_for(lambda: [odds_in(game, (2, c)) for c in (0, 3)] == ["100", "100"])
    assert game.face((2, 1)) == "ok"
    assert len({game.look(cell).ground for cell in ((2, 0), (2, 1), (4, 0))}) == 3
    game.choose("help", "odds")
    desktop.wait_for(lambda: game.look((2, 1)) == covered)
    assert game.finish() == ""


def test_xsweeper_names_a_guess_and_calls_it_forced(desktop):
    game = xsweeper.start(desktop, board=TOSS_UP)
    game.click((0, 0))
    game.press("t")
    game.wait_for_status("Nothing new is proven. This is the best guess: 50% risk.")
    assert {game.sign((0, 2)), game.sign((1, 2))} == {"?", "#"}
    game.click((0, 2))
    game.wait_for_status("Boom! That was a mine. The guess was forced: 50% risk.")


def test_xsweeper_deals_at_the_first_click_and_loses_no_other(desktop):
    game = xsweeper.start(desktop, "-noguess", "-mines", 170)
    game.point((8, 8))
    desktop.press("Button1")
    game.point((0, 0))
    desktop.press("Button3")
    game.point((15, 29))
    desktop.press("Button1")
    desktop.wait_for(lambda: game.sign((15, 29)) != "#")
    assert game.sign((8, 8)) == "."
    game.choose("game", "noguess")
    assert game.status.partition(".")[0] == "30x16, 170 mines"
    game.press("Shift+p")
    assert game.status.partition(".")[0] == "30x16, 170 mines, no guessing"
    assert game.finish() == ""


def test_xsweeper_answers_a_hint_that_was_asked_for_during_the_deal(desktop):
    game = xsweeper.start(desktop, "-noguess", "-mines", 170, "-seed", 1)
    game.point((8, 8))
    game.settle()
    with game.stopped():  # so that the key is there before the deal starts
        desktop.press("Button1", "t")
    desktop.wait_for(lambda: game.status.startswith(("Safe:", "Mine:")), "the hint")
    assert (game.sign((8, 8)), game.finish()) == (".", "")


@pytest.mark.parametrize("is_bot", [False, True])
def test_the_bots_message_costs_the_record(desktop, is_bot):
    game = xsweeper.start(desktop, "-rows", 2, "-columns", 2, "-mines", 3)
    if is_bot:
        kind, data = desktop.atom("_XPYGAMES_BOT"), (32, [0] * 5)
        game.shell.send_event(events.ClientMessage(window=game.shell, client_type=kind, data=data))
    game.click((0, 0))
    assert last_game(desktop).is_helped == is_bot


def test_xmines_hint_prefers_a_proof_which_the_reason_gives(desktop):
    game = xmines.start(desktop, *xmines.KNOWN)
    game.walk((1, 1))
    game.press("t")
    desktop.wait_for(lambda: game.counters[2])
    assert {game.face((0, 1)), game.face((1, 0)), game.face((2, 2))} == {"ok", ""}
    assert game.face((2, 2)) == "", "safe and nearer the goal, but not proven"
    game.press("w")
    game.wait_for_status("Safe: the 0 has no mine next to it.")
    assert (is_lit(game.look((0, 0))), game.counters) == (True, (1, 2, 1, 0))
    game.press("o")
    desktop.wait_for(lambda: odds_in(game, (2, 2)) == "20")
    assert game.face((0, 0)) == "digit0"
    game.press("r")
    desktop.wait_for(lambda: (game.face((1, 1)), game.face((2, 2))) == ("ok", ""))
    assert game.finish() == ""


def test_xmines_calls_a_guess_forced(desktop):
    grid, around = Grid(5, 6), {2, 8, 12, 13, 14}
    seed = next(n for n in count() if deal(grid, 15, Chance(n)) & around == {2, 12, 14})
    game = xmines.start(desktop, *xmines.KNOWN[2:6], "-mines", 15, "-seed", seed, "-cellsize", 70)
    game.walk((0, 1), (1, 0), (1, 1), (0, 2))
    game.wait_for_status("Boom! You stepped on a mine. Forced guess: 50%. No record: seed.")


def test_xmines_no_guess_keeps_early_steps_and_owns_up_to_failure(desktop):
    game = xmines.start(desktop, "-noguess", "-seed", 1, "-rows", 6, "-columns", 6, "-mines", 10)
    game.point("title")
    game.press("r", "n", "k")
    desktop.wait_for(lambda: game.counters[0] == 2)
    assert game.face((0, 1)).startswith("man")
    assert "(" not in game.status
    game.type_count("99")
    game.press("Return")
    game.wait_for_status("No mines nearby (impossible)")
    assert (game.text("mineinputcount"), game.finish()) == ("31", "")


@pytest.mark.parametrize("mines", [10, 26], ids=["fair", "unfair"])
def test_xmines_deals_a_seeds_fields_in_order_however_fast_the_restarts(desktop, mines):
    def third_field(is_hasty):
        size = ("-rows", 6, "-columns", 6, "-mines", mines)
        game = xmines.start(desktop, "-noguess", "-seed", 1, *size)
        game.point("title")
        game.wait_for_status("nearby")
        if is_hasty:
            with game.stopped():
                desktop.press("r", "r")
        else:
            game.press("r")
            game.wait_for_status("nearby")
            game.press("r")
        game.settle()
        game.wait_for_status("nearby")
        game.walk(*((step, step) for step in range(1, 6)))
        field = {cell for cell, face in game.faces().items() if face in ("mine", "explosion")}
        assert (len(field), game.finish()) == (mines, "")
        return field

    assert third_field(is_hasty=True) == third_field(is_hasty=False)


def test_the_terminal_hints_shows_odds_and_judges(tmp_path):
    (tmp_path / "board").write_text(KNOWN)
    with TtySweeper(tmp_path, "-board", "board", TERM="vt100", LANG="C") as game:
        game.expect("4 mines")
        game.send("kkgt")
        game.expect(r"Mine: the 1 has no other cell for its mine\.")
        game.expect_cursor(2, 3)
        y, x = game.place_of(1, 4)
        assert (game.field[2][3], game.screen.buffer[y][x].reverse) == ("!", True)
        game.send("o")
        game.expect(r"\*\* ok ok\[\*\*\] 1")
        game.send("o")
        game.expect("Odds are off")
        game.send("g")
        game.expect("Boom! That was a mine. That ")
        assert "o" in game.field[2]
        game.quit()


def test_the_terminal_deals_without_losing_a_key(tmp_path):
    with TtySweeper(tmp_path, "-noguess", "-mines", 170, "-seed", 1) as game:
        game.expect("no guessing")
        game.send("g" + "k" * 7 + "h" * 14 + "g")
        game.wait(lambda: game.field[0][0] != "#" and game.field[7][14] == "0")
        game.send("P")
        game.expect(r"30x16, 170 mines\. No record: the deal has a seed\.")
        game.quit()
