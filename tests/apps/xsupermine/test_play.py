import resource

import pytest

from tests.support import manual
from tests.support.xsupermine import Deal, start


@pytest.fixture
def folder(desktop):
    (desktop.home / "medialab").mkdir()
    return desktop.home / "medialab"


def cross_of(deal):
    ((row, column),) = deal.super_mines
    return [cell for cell in deal.cells if cell[0] == row or cell[1] == column]


def test_the_super_mine_reveals_after_four_attempts_but_not_after_five(desktop, folder):
    game = start(desktop, "-scenario", "super", "-seed", 1)
    deal = Deal(folder, 16)
    cross, (super_mine,) = cross_of(deal), deal.super_mines
    assert (game.counters, len(deal.mines)) == (("40", "0"), 40)
    flagged = next(cell for cell in cross if cell in deal.safe)
    game.click(flagged, "Button3")
    game.click(flagged)
    for cell in [cell for cell in deal.numbered if cell not in cross][:4]:
        game.click(cell)
        game.click(cell)
    assert game.status == "Attempts: 4 Flag the super mine now, if you can."
    assert game.counters == ("40", "1")
    game.click(super_mine, "Button3")
    defused = [cell for cell in cross if cell in deal.mines and cell != super_mine]
    for cell, button in ((defused[0], "Button1"), (defused[0], "Button3"), (super_mine, "Button1")):
        game.click(cell, button)
    expected = {cell: deal.open_face(cell) for cell in cross}
    expected |= dict.fromkeys(defused, "defused") | {super_mine: "supermine"}
    assert {cell: game.face(cell) for cell in cross} == expected
    assert (game.status, game.counters) == ("Attempts: 4", ("40", "0"))

    game.choose("application", "start")
    assert {game.face(cell) for cell in cross} == {""}
    deal = Deal(folder, 16)
    cross, (super_mine,) = cross_of(deal), deal.super_mines
    for cell in [cell for cell in deal.numbered if cell not in cross][:5]:
        game.click(cell)
    game.click(super_mine, "Button3")
    assert {cell: face for cell in cross if (face := game.face(cell))} == {super_mine: "flag"}
    assert (game.status, game.counters, game.finish()) == ("Attempts: 5", ("40", "1"), "")


def test_the_reveal_wins_when_it_opens_the_last_safe_cell(desktop, folder):
    # Hardly any seed deals a field that falls in four clicks. Here one leaves only R1C0.
    game = start(desktop, "-scenario", "super", deal=[17, 0, 1, *range(219, 256)])
    game.click("R6C8")
    assert (game.status[:11], game.face("R1C0")) == ("Attempts: 1", "")
    game.click("R1C1", "Button3")
    assert game.face("R1C0") == "digit3"
    assert (game.status, game.rounds()[1][3], game.finish()) == ("You won!", "player", "")


@pytest.mark.parametrize("size", [16, 32])
def test_a_lost_round_shows_which_mine_was_the_super_one(desktop, folder, size):
    game = start(desktop, "-scenario", "super", "-seed", 1, "-cellsize", size + 8)
    deal = Deal(folder, 16)
    (super_mine,) = deal.super_mines
    first, second = [cell for cell in deal.mines if cell != super_mine][:2]
    for fatal in (first, super_mine):
        game.click(fatal)
        assert (game.face(super_mine), game.face(second)) == ("supermine", "mine")
        game.press("u")
        assert game.face(super_mine) == game.face(second)


def test_rounds_are_won_lost_and_kept_between_runs(desktop, folder):
    game = start(desktop, "-scenario", "easy", "-seed", 1)
    assert game.rounds() == [["No", "round", "has", "been", "finished", "yet."]]
    deal = Deal(folder, 9)
    assert (len(deal.mines), deal.super_mines) == (10, [])
    covered, attempts = game.look(deal.mines[0]), 0
    for cell in deal.safe:
        if game.look(cell) == covered:
            game.click(cell)
            attempts += 1
    left = game.seconds
    game.skip(200)
    assert (game.status, game.counters, game.seconds) == ("You won!", ("10", "10"), left)

    game.press("F2")
    deal = Deal(folder, 9)
    for cell in [deal.mines[0], *deal.safe[:10]]:
        game.click(cell, "Button3")
    assert (game.counters, game.face(deal.safe[9])) == (("10", "10"), "")
    assert game.status == "Attempts: 0 No flags are left."
    game.click(deal.mines[1])
    assert [game.face(cell) for cell in deal.mines] == ["flag", "explosion"] + ["mine"] * 8
    desktop.wait_for(
        lambda: game.status == "Boom! That was a mine. The guess was forced: 12% risk."
    )
    assert game.face(deal.safe[0]) == "wrong"

    game.press("F2", "F2")
    game.choose("details", "solution")
    assert {game.face(cell) for cell in Deal(folder, 9).mines} == {"mine"}
    assert game.status == "You gave up. These were the mines."
    game.press("F9")
    assert (game.status, game.finish()) == ("No round is in progress.", "")

    heading, *rows = start(desktop).rounds()
    assert heading == ["Mines", "Attempts", "Seconds", "Winner"]
    assert [(row[0], int(row[1]), row[3]) for row in rows] == [
        ("10", 0, "computer"),
        ("10", 1, "computer"),
        ("10", attempts, "player"),
    ]
    assert int(rows[2][2]) == 180 - left


def test_the_clock_ticks_and_runs_out_while_a_menu_is_up(desktop, folder):
    game = start(desktop, "-scenario", "easy", "-seed", 1)
    first = game.seconds
    desktop.wait_for(lambda: game.text("timecount") != str(first), "a tick")
    game.skip(100)
    assert 50 < game.seconds < 80
    game.point("application")
    desktop.button(1, True)
    game.skip(80)
    assert game.seconds == 0
    desktop.button(1, False)
    deal = Deal(folder, 9)
    game.click(deal.numbered[0])
    assert {game.face(cell) for cell in deal.mines} == {"mine"}
    assert (game.status, game.face(deal.numbered[0])) == ("The time is up.", "")
    assert (game.rounds()[1:], game.finish()) == ([["10", "0", "180", "computer"]], "")


def test_a_seed_fixes_the_deal_also_of_a_path(desktop, folder):
    (desktop.home / "mine.txt").write_bytes(b"2\r\n35\r\n240\r\n1")
    deals = []
    for name in ("mine.txt", desktop.home / "mine.txt"):
        assert desktop.start("xsupermine", "-scenario", name, "-seed", 7).finish() == ""
        deals.append(Deal(folder, 16).mines)
        (folder / "mines.txt").unlink()
    assert deals[0] == deals[1] and len(deals[0]) == 35


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@pytest.mark.parametrize("trouble", ["full", "unwritable"])
def test_a_folder_that_takes_no_files_costs_only_a_message(desktop, trouble):
    if trouble == "unwritable":  # no mode keeps root out, but a file in the way does
        (desktop.home / ".local").touch()
    game = start(
        desktop, "-scenario", "easy", preexec_fn=fill_the_disk if trouble == "full" else None
    )
    assert game.status == "Play on, but mines.txt could not be written."
    game.click("R0C0", "Button3")
    assert game.face("R0C0") == "flag"
    game.press("F9")
    desktop.wait_for(lambda: game.status.endswith("This round is not saved yet."), "the complaint")
    warnings = game.finish().splitlines()  # for mines.txt, the round's file and the history
    assert [line.startswith(f"Warning: {desktop.home}/.local") for line in warnings] == [True] * 3


def test_the_examples_do_what_the_page_says(desktop):
    (desktop.home / ".Xresources").write_text("".join(manual.examples("xsupermine.6")))
    assert desktop.run("xrdb", "-load", ".Xresources").stderr == ""
    game = start(desktop)
    game.click("R0C0", "Escape")
    assert (game.size("R15C15"), game.status) == ((32, 32), "Better luck next time.")
    assert game.face(Deal(desktop.home / "scenarios", 16).mines[0]) == "mine"
    assert game.finish() == ""
