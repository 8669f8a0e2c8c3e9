"""The menu, walking, undo, resuming, records and replays of xmines."""

import re
import signal

import pytest

from tests.support.xmines import KNOWN, KNOWN_MINES, KNOWN_OPENING, start

EMPTY = ("-rows", 4, "-columns", 4, "-mines", 0)
WIDE = ("-geometry", "700x400")


def records(desktop):
    done = desktop.run("xpygames", "records")
    assert (done.returncode, done.stderr) == (0, "")
    return " ".join(done.stdout.split())


def stored_rounds(desktop):
    return list(desktop.home.glob(".local/share/xpygames/unfinished/xmines-*.json"))


def playing(desktop, *options):
    game = start(desktop, *options)
    game.point("message")
    return game


@pytest.mark.parametrize(
    ("place", "chord"),
    [("title", "Button1"), ((1, 1), "Ctrl+Button3"), ("quit", "Ctrl+Button3"), ("message", "F10")],
)
def test_ways_to_the_menu(desktop, place, chord):
    game = start(desktop, *KNOWN)
    game.click(place, chord)
    game.pick("beginner")
    game.forget_widgets()
    assert (len(game.cells), game.text("mineinputcount")) == (81, "10")
    assert game.finish() == ""


def test_a_custom_size_and_the_same_field_again(desktop):
    game = start(desktop, "-seed", 1)
    game.use_menu("custom")
    dialog = game.dialog("customSize")
    dialog.fill(columns=7, rows=4, mines=22)
    dialog.press("Return")
    dialog.wait_until_closed()
    game.forget_widgets()
    assert (max(game.cells), game.text("mineinputcount")) == ((3, 6), "22")

    def mines():
        game.walk((1, 1), (2, 2), (2, 1))
        game.wait_for_status("Boom")
        return {cell for cell, face in game.faces().items() if face in ("mine", "explosion")}

    first = mines()
    game.use_menu("again")
    assert game.counters == (0, 0, 0, 0)
    assert mines() == first


def test_a_win_draws_the_shortest_route_and_leaves_right_flags(desktop):
    game = start(desktop, *KNOWN, *WIDE)
    game.click((2, 0), "Button2")
    game.click((0, 3), "Button2")
    game.walk((1, 1), (2, 2), (3, 3), (2, 4), (4, 4))
    before = {cell: game.look(cell).ground for cell in game.cells}
    game.click((4, 5))
    score = r"6 moves, par \d+, \d+\.\d s\. A needless guess\. No record: the deal has a seed\."
    assert re.fullmatch(f"You made it across! {score}", game.status)
    faces = [game.smooth_face(cell) for cell in ((2, 0), (0, 3), (3, 0))]
    assert faces == ["flag", "wrong", "mine"]
    drawn = [cell for cell in game.cells if game.look(cell).ground != before[cell]]
    assert drawn == [(1, 1), (2, 2), (3, 3), (4, 4), (4, 5)]


def test_walking_counts_each_cell_and_is_one_undo(desktop):
    game = playing(desktop, *KNOWN)
    game.click((4, 4), "Ctrl+Button1")
    assert (game.status, game.faces()) == ("Too far: stay next to a visited cell", KNOWN_OPENING)
    game.press("space")
    faces = game.faces()
    assert not KNOWN_MINES & faces.keys()
    assert game.counters[0] == len(faces) - 2 > 10
    assert {(0, 4), (3, 1), (3, 3)} <= faces.keys()
    game.press("space")
    assert (game.status, game.faces()) == ("No 0 has a new cell next to it", faces)
    game.press("Ctrl+z")
    assert (game.faces(), game.counters) == (KNOWN_OPENING, (0, 0, 0, 0))


def test_the_keyboard_jumps_as_the_pointer_does(desktop):
    game = playing(desktop, *KNOWN)
    game.press("l", "l", "l", "g", "h", "h", "h", "j")
    assert (game.face((0, 3)), game.counters[0]) == ("man+small0", 3)
    game.press("Return")
    assert (game.face((1, 0)), game.counters[0]) == ("man+small1", 4)
    game.press("g", "j", "j", "j", "Return")
    assert (game.status, game.counters[0]) == ("Too far: stay next to a visited cell", 4)
    game.press("Escape", "l")
    assert (game.face((1, 1)), game.counters[0]) == ("man+small1", 5)


@pytest.mark.parametrize("key", ["Return", "Escape"])
@pytest.mark.parametrize("way_back", ["click", "enter"])
def test_mine_count_gives_the_keys_back(desktop, key, way_back):
    game = start(desktop, *EMPTY)
    game.type_count("0")
    game.press(key, "n", "Right")
    assert (game.value("mineinputcount", "string"), game.counters[0]) == ("0", 2)
    if way_back == "click":
        game.click("mineinputcount")
    else:
        game.point("title")
        game.point("mineinputcount")
    game.press("End", "7")
    assert (game.value("mineinputcount", "string"), game.counters[0]) == ("07", 2)


def test_undo_and_redo_from_a_loss_which_stays_counted(desktop):
    game = playing(desktop, "-rows", 3, "-columns", 9, "-mines", 2, *WIDE)
    while "Boom" not in game.status:  # without a seed, so that the round counts
        game.press("r")
        if "impossible" not in game.status:
            game.press(*"jjlkkljjlkkljjlkkljjlkk")
    lost, counted = game.counters[0], records(desktop)
    assert "9x3" in counted
    game.press("BackSpace")
    assert game.counters[0] == lost - 1
    assert "No record: a move was undone." in game.status
    assert not {"mine", "explosion"} & set(game.faces().values())
    game.press("Ctrl+r")
    game.wait_for_status("Boom")
    assert "No record" in game.status
    assert records(desktop) == counted


def test_a_fair_win_is_a_record_with_a_replay(desktop):
    wide = ("-geometry", "700")  # with a given height, a replay's controls would shrink the cells
    game = playing(desktop, *EMPTY, *wide)
    game.press("l", "n", "n", "j")
    assert re.fullmatch(r"You made it across! 4 moves, par 3, \S+ s\. A record!", game.status)
    won = game.faces()
    assert game.finish() == ""
    assert "4x4" in (counted := records(desktop))
    for name in ("best", "last", "history:1"):
        game = start(desktop, *EMPTY, *wide, "-replay", name)
        game.wait_for_status("You made it across! 4 moves, par 3")
        assert (game.faces(), game.finish()) == (won, "")
    assert records(desktop) == counted


@pytest.mark.parametrize(("key", "cause"), [("o", "odds were shown"), ("t", "hint was given")])
def test_help_is_free_only_on_an_untouched_field(desktop, key, cause):
    game = playing(desktop, *EMPTY, *WIDE)
    game.press("l", key)
    game.wait_for_status(f"{cause}.")
    game.press("n", "n", "j")
    assert game.status.endswith(f"{cause}.")
    assert "4x4" not in records(desktop)
    game.press("r", key)  # puts the odds away
    game.press(*[key, key] if key == "o" else [], "n", "n", "n")
    game.wait_for_status("A record!")


def test_resume_takes_back_a_restart_until_the_first_move(desktop):
    game = playing(desktop, *EMPTY, *WIDE)
    game.press("l", "j")
    left = game.faces()
    game.press("r", "Shift+r")
    assert (game.faces(), game.counters[0]) == (left, 2)
    assert "4x4" not in records(desktop)
    game.press("r", "l")
    assert "4x4" in records(desktop)
    game.press("Shift+r")
    assert game.counters[0] == 1


def test_a_hint_in_the_new_round_does_not_give_up_the_left_one(desktop):
    game = playing(desktop, *EMPTY)
    game.press("l", "j", "r", "t")
    desktop.wait_for(lambda: game.counters == (0, 1, 1, 0), "the hint")
    game.press("Shift+r")
    assert game.counters == (2, 0, 0, 0)
    assert "4x4" not in records(desktop)


@pytest.mark.parametrize(("options", "size"), [(EMPTY, "custom"), ((), "intermediate")])
def test_the_menu_ticks_the_present_size(desktop, options, size):
    game = start(desktop, *options)
    game.click("title")

    def is_ticked(entry):
        x, y, _, height = game.entry_box("xmines", entry)
        return bool(desktop.look(desktop.root, (x + 2, y + 2, 10, height - 4)).ink())

    assert list(filter(is_ticked, ("beginner", "intermediate", "expert", "custom"))) == [size]


@pytest.mark.parametrize("ending", ["q", signal.SIGKILL, signal.SIGQUIT])
def test_a_round_outlives_its_program(desktop, ending):
    game = playing(desktop, *EMPTY, *WIDE)
    game.press("n")
    left = game.faces()
    if ending == "q":
        desktop.press("q")
    else:
        desktop.wait_for(lambda: stored_rounds(desktop), "the autosave")
        game.process.send_signal(ending)
    game.wait()
    game = playing(desktop, "-resume", *WIDE)
    assert (game.faces(), game.counters[0]) == (left, 1)
    assert ("No best time" in game.status) == (ending != "q")
    game.press("n", "n")
    assert game.status.endswith("A record!" if ending == "q" else "the game was recovered.")
    assert game.finish() == ""
    assert not stored_rounds(desktop)


def test_a_field_is_passed_to_another_player(desktop):
    game = start(desktop, *KNOWN)
    game.use_menu("save")
    dialog = game.dialog("saveBoard")
    dialog.fill(file="field.txt")
    dialog.press("Return")
    dialog.wait_until_closed()
    game.finish()
    game = start(desktop, "-board", "field.txt", "-cellsize", 100)
    assert "No record: the field is known." in game.status
    game.walk((1, 1), (2, 0))
    assert {c for c, face in game.faces().items() if face in ("mine", "explosion")} == KNOWN_MINES


def test_a_field_with_a_mine_at_the_start_is_refused(desktop):
    (desktop.home / "bad.txt").write_text(".*..\n....\n....\n")
    done = desktop.run("xmines", "-board", "bad.txt")
    assert done.returncode == 1
    assert done.stderr.startswith("xmines: bad.txt: row 1, column 2 is a mine")
