"""Whole games with the pointer."""

import re

from tests.support.running import is_viewable
from tests.support.xmines import KNOWN, KNOWN_MINES, KNOWN_OPENING, SEEDED_OPENING, start

WON, VERDICT = "You made it across!", "A safe move existed."
LOST = f"Boom! Risk 20%. {VERDICT} No record: seed."
BAD_COUNT = "The mine count must be a number, 0 or more"
NO_HINT = "No new safe cell next to you"
FULL = ("-rows", 4, "-columns", 4, "-mines", 10**20)


def test_a_win(desktop):
    game = start(desktop, *KNOWN)
    assert (game.status, game.counters) == (SEEDED_OPENING, (0, 0, 0, 0))
    assert game.faces() == KNOWN_OPENING
    route = [
        ((1, 1), 1, "1 mine nearby"),
        ((2, 2), 0, "No mines nearby"),
        ((3, 3), 1, "1 mine nearby"),
        ((2, 4), 3, "3 mines nearby"),
        ((4, 4), 2, "2 mines nearby"),
    ]
    trail = {(0, 0): "digit0"}
    for moves, (cell, number, status) in enumerate(route, 1):
        game.click(cell)
        assert (game.status, game.counters) == (status, (moves, 0, 0, 0))
        assert game.faces() == KNOWN_OPENING | trail | {cell: f"man+small{number}"}
        trail[cell] = f"digit{number}"
    game.click((4, 5))
    ending = dict.fromkeys(KNOWN_MINES, "mine") | trail | {(4, 5): "winner+home"}
    status = game.status
    assert re.fullmatch(r"Par \d+, \d+\.\d s\. A needless guess\. No record: seed\.", status)
    assert game.stars == 1
    assert (game.counters, game.faces()) == ((6, 0, 0, 0), ending)
    game.click((4, 4))
    assert (game.status, game.counters, game.faces()) == (status, (6, 0, 0, 0), ending)
    assert game.finish() == ""


def test_a_loss_shows_the_field_and_leaves_restart_info_and_quit(desktop):
    game = start(desktop, *KNOWN)
    game.point("title")
    opening = game.look()
    for cell, button in [((3, 0), 2), ((0, 3), 2), ((0, 5), 3), ((1, 3), 3)]:
        game.click(cell, f"Button{button}")
    game.walk((1, 1), (2, 0))
    game.wait_for_status(LOST)
    assert game.counters == (2, 0, 2, 2)
    assert game.faces() == dict.fromkeys(KNOWN_MINES, "mine") | {
        (3, 0): "flag",
        (0, 0): "?",  # lit, as it proves the next
        (1, 0): "ok",
        (1, 1): "digit1",
        (2, 0): "explosion",
        (0, 3): "wrong",
        (0, 5): "mine+wrong",
        (1, 3): "ok",
        (4, 5): "goal",
    }
    game.point("title")
    ending = game.look()
    for chord in ("Button1", "Button2", "Button3", "Shift+Button1"):
        for cell in ((1, 0), (1, 1), (0, 3), (4, 4)):
            game.click(cell, chord)
            assert game.status == LOST
    game.click("hint")
    game.point("title")
    game.press("Up", "Shift+Up", "Ctrl+Up", "t", "Left")
    assert game.look() == ending

    game.click("info")
    info = game.other_shell()
    info.point("text")
    desktop.press("Button1")
    desktop.wait_for(lambda: not is_viewable(info.shell))
    game.click("restart")
    game.point("title")
    game.settle()
    assert game.look() == opening

    game.walk((1, 1), (1, 2), (1, 3), (1, 4))  # safe before, and a mine in the second deal
    game.wait_for_status("Boom!")
    game.point("quit")
    desktop.press("Button1")
    assert game.wait() == (0, "")


def test_an_impossible_field_says_so_and_can_be_played(desktop):
    game = start(desktop, *FULL)
    assert (game.text("mineinputcount"), game.status) == ("11", "No mines nearby (impossible)")
    game.click((1, 1))
    assert (game.status, game.face((1, 1))) == ("5 mines nearby (impossible)", "man+small5")
    game.click((3, 3))
    assert game.status == "Too far: stay next to a visited cell (impossible)"
    game.type_count("x")
    game.press("Return")
    assert game.status == f"{BAD_COUNT} (impossible)"
    game.click((2, 2))
    game.wait_for_status(VERDICT)
    game.type_count("0")
    game.press("Return")
    assert game.status == "No mines nearby"


def test_jumps_and_refusals(desktop):
    game = start(desktop, *KNOWN)
    game.walk((0, 1), (0, 2), (0, 3), (1, 0))
    assert (game.face((1, 0)), game.face((0, 3))) == ("man+small1", "digit0")
    game.click((0, 2))
    assert (game.face((1, 0)), game.face((0, 2))) == ("digit1", "man+small0")
    game.click((1, 2), "Button2")
    before = game.faces()
    for cell, chord, status in [
        ((3, 3), "Button1", "Too far: stay next to a visited cell"),
        ((1, 2), "Button1", "That cell is marked as mined"),
        ((0, 1), "Button2", "A visited cell takes no mark"),
        ((0, 2), "Button1", "No mines nearby"),
        ((0, 2), "Button3", "A visited cell takes no mark"),
        ((4, 5), "Button1", "Too far: stay next to a visited cell"),
    ]:
        game.click(cell, chord)
        assert (game.status, game.counters, game.faces()) == (status, (5, 0, 0, 1), before)


def test_every_change_of_mark(desktop):
    game = start(desktop, *KNOWN)
    for cell, bare in [((1, 1), ""), ((4, 5), "goal")]:
        for mined in ("Button2", "Shift+Button1"):
            chords = [mined, mined, "Button3", mined, "Button3", "Button3"]
            for chord, face in zip(chords, ["flag", bare, "ok", "flag", "ok", bare], strict=True):
                game.click(cell, chord)
                assert game.face(cell) == face
                assert game.counters == (0, 0, face == "ok", face == "flag")
    game.click((1, 1), "Button3")
    game.click((3, 3), "Button3")
    assert game.counters == (0, 0, 2, 0)
    game.walk((1, 1), (0, 0))
    assert (game.face((1, 1)), game.counters) == ("digit1", (2, 0, 1, 0))


def test_hints(desktop):
    game = start(desktop, *FULL)
    refusal = f"{NO_HINT} (impossible)"

    def hint():
        game.click("hint")
        return {cell: face for cell, face in game.faces().items() if face in ("ok", "flag")}

    game.click((1, 1), "Button2")
    game.click((1, 0), "Button2")
    marks = {(0, 1): "ok", (1, 0): "flag", (1, 1): "flag"}
    assert (hint(), game.counters) == (marks, (0, 1, 1, 2)), "an unmarked cell comes first"
    assert (hint(), game.counters, game.status) == (marks, (0, 2, 1, 2), refusal)
    game.click((1, 1), "Button2")
    game.walk((0, 1), (1, 1))
    assert (hint(), game.counters) == ({(1, 0): "ok"}, (2, 3, 1, 0)), "the only one, though marked"
    game.click((1, 0))
    assert (hint(), game.counters, game.status) == ({}, (3, 4, 0, 0), refusal)
    game.click("restart")
    assert game.counters == (0, 0, 0, 0)
    game.click((1, 1))
    game.click((2, 2), "Button3")
    assert hint() == {(2, 2): "ok"}, "a wrong ok counts too"


def test_the_mine_count_can_be_cut_and_pasted(desktop):
    game = start(desktop, *KNOWN)
    game.type_count("1")
    game.press("Ctrl+a", "Ctrl+k", "Ctrl+y", "Ctrl+y")
    desktop.wait_for(lambda: game.text("mineinputcount") == "11", "the pasted text")
    game.press("Return")
    assert (game.text("mineinputcount"), game.status[:15]) == ("11", "No mines nearby")


def test_a_new_mine_count(desktop):
    game = start(desktop, *KNOWN)
    assert game.text("mineinputcount") == "7"
    game.click((1, 1))
    before = game.faces()
    for text in ("many", "", "-1", "2.5", "1 2", "1_0"):
        game.type_count(text)
        game.press("Return")
        assert (game.status, game.counters, game.faces()) == (BAD_COUNT, (1, 0, 0, 0), before)
    game.click((0, 1))
    assert (game.status, game.counters) == ("No mines nearby", (2, 0, 0, 0))

    for text, chord, used in [(" 024 ", "Return", 24), ("999", "KP_Enter", 25), ("0", None, 0)]:
        game.type_count(text)
        if chord:
            game.press(chord)
        else:
            game.click("restart")
        assert (game.text("mineinputcount"), game.counters) == (str(used), (0, 0, 0, 0))
        assert game.faces() == KNOWN_OPENING
        game.walk((1, 1), (2, 2), (2, 1), (3, 3), (4, 4), (4, 5))
        game.wait_for_status(VERDICT if used else WON)
        assert sum(face in ("mine", "explosion") for face in game.faces().values()) == used
