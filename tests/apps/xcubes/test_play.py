"""xcubes through real input, its title and its pixels."""

import itertools

import pytest
from Xlib import XK

from tests.support import manual
from tests.support.picture import BLACK, WHITE, contrast
from tests.support.xcubes import KEYS, Cubes, start
from xpygames.rules.chance import Chance
from xpygames.rules.cubes import Box, randomize
from xpygames.solvers import solve_cubes

SAVE = "sizeX: 2\nsizeY: 2\nsizeZ: 1\nmoves: 1\n\nstartingPosition:\n1 2\n3 0\n\n1: 2\n"


def numerals(tiles):
    return [str(tile or "") for tile in tiles]


def test_it_starts_solved_with_the_title_in_plain_words_in_the_window(desktop):
    game = desktop.start("xcubes", kind=Cubes)
    assert game.title == "xcubes: 3x3x3 @ (0/NEVER noaccess) - Welcome"
    assert game.status == "3x3x3: 0 moves, no record yet. Welcome"
    assert game.shell.get_wm_name() == game.title
    assert game.shell.get_wm_class() == ("xcubes", "Cubes")
    assert game.numerals(game.slots(3)) == numerals([*range(1, 27), 0])
    game.click("message", "Down")
    assert game.title == "xcubes: 3x3x3 @ (1/NEVER noaccess) - Randomize to start"


def test_a_click_slides_all_bricks_in_line_and_no_others(desktop):
    game = start(desktop, (3, 2, 3))
    slots, tiles = game.slots(3), [*range(1, 18), 0]
    for place, trail in ((15, [17, 16, 15]), (3, [15, 9, 3]), (0, [3, 0]), (4, []), (0, [])):
        moves = game.moves
        game.click_slot(slots[place])
        for space, brick in itertools.pairwise(trail):
            tiles[space], tiles[brick] = tiles[brick], 0
            moves += 1
        assert (game.numerals(slots), game.moves) == (numerals(tiles), moves)
        assert (game.comment == "Blocked") == (not trail)
    game.click_slot((0, 0, 2, 2))
    assert game.moves == 5


@pytest.mark.parametrize("locks", [[], ["Num_Lock", "Caps_Lock"]], ids=["plain", "locks on"])
def test_every_key_for_moves_and_sizes(private_desktop, locks):
    desktop = private_desktop()
    sun = {"R8": 191, "R12": 192, "R14": 193, "R10": 194, "R11": 195, "R5": 196}
    for name, keycode in sun.items():
        desktop.display.change_keyboard_mapping(keycode, [[XK.string_to_keysym(name)]])
    desktop.display._update_keymap(8, 248)
    desktop.press(*locks)
    game = start(desktop, (2, 2, 2))
    slots = game.slots(2)
    keypad = ("KP_8", "KP_6", "KP_2", "KP_4", "KP_5", "KP_Divide")
    for up, right, down, left, inward, out in (
        KEYS,
        keypad,
        sun,
        (*KEYS[:4], "Shift+i", "Shift+o"),
    ):
        for key, space in ((right, 6), (down, 4), (inward, 0), (left, 1), (up, 3), (out, 7)):
            game.press(key)
            assert game.numerals(slots).index("") == space, key
        game.press(up)
        assert game.comment == "Blocked"
    assert game.moves == 24
    for up, right, down, left, inward, out in (KEYS, keypad, sun):
        sizes = ("3x2x2", "3x3x2", "3x3x3", "2x3x3", "2x2x3", "2x2x2")
        for key, size in zip((right, down, out, left, up, inward), sizes, strict=True):
            game.press(f"Ctrl+{key}")
            assert game.title.startswith(f"xcubes: {size} @ (0/"), key
    game.press(*["Ctrl+Left"] * 3, *["Ctrl+Down"] * 9)
    assert (game.title[:13], game.comment, game.finish()) == ("xcubes: 1x8x2", "Blocked", "")


@pytest.mark.parametrize("key", ["q", "Shift+q", "Ctrl+c"])
def test_quitting(desktop, key):
    game = start(desktop, (2, 2, 2))
    desktop.press(key)
    assert game.wait() == (0, "")


def test_undo_and_redo(desktop):
    game = start(desktop, (2, 2, 1))
    slots = game.slots(2)
    game.press("Right", "Down", "u")
    assert (game.moves, game.numerals(slots)) == (1, ["1", "2", "", "3"])
    game.press("u", "u")
    assert (game.moves, game.comment) == (0, "No move to undo or redo")
    game.press("y", "Ctrl+r")
    assert (game.moves, game.numerals(slots)) == (2, ["", "2", "1", "3"])


def test_button_3_needs_a_double_click_while_a_puzzle_is_worked_on(desktop):
    game = start(desktop, (3, 3, 1), "-seed", 1, "-xrm", "*multiClickTime: 60000")
    slots, chance = game.slots(3), Chance(1)
    game.click("cubes", "Button3")
    assert game.numerals(slots) == numerals(randomize(Box(3, 3, 1), chance))
    game.press("Button2", "Up", "Down")
    moves = game.moves
    game.press("Button3")
    assert (game.moves, game.comment) == (moves, "Double-click to randomize")
    game.press("Button3")
    assert (game.moves, game.numerals(slots)) == (0, numerals(randomize(Box(3, 3, 1), chance)))


def solution(size, seed):
    return [KEYS[way] for way in solve_cubes(size, randomize(Box(*size), Chance(seed)))]


def test_records_are_shared_by_turned_boxes_and_a_name_stays_text(desktop):
    name = "%s $(x) \x1b[2J \u0416"
    shown = name.replace("\x1b", " ")
    game = start(desktop, (2, 1, 1), "-username", name)
    game.press("r", "Left")
    assert game.title == f"xcubes: 2x1x1 @ (1/1 {shown}) - Congratulations {shown}!!"
    game.finish()
    assert shown in desktop.run("xpygames", "records").stdout

    game = start(desktop, (2, 1, 1), env={"LOGNAME": "bob"})
    game.press("r", "Left")
    assert game.title.endswith(f"/1 {shown}) - Solved!")
    game.finish()
    assert start(desktop, (1, 1, 2)).title == f"xcubes: 1x1x2 @ (0/1 {shown}) - Welcome"


def test_the_login_name_holds_the_record(desktop):
    game = start(desktop, (2, 1, 1), env={"LOGNAME": "alice"})
    game.press("r", "Left")
    assert game.title == "xcubes: 2x1x1 @ (1/1 alice) - Congratulations alice!!"


def test_hints_lead_to_the_end(desktop):
    game = start(desktop, (2, 2, 2), "-seed", 1)
    slots, keys = game.slots(2), solution((2, 2, 2), 1)
    game.press("r")
    for _ in keys:
        game.press("h")
        game.wait_for_comment("Hint")
        picture = game.look("cubes")
        (lit,) = [slot for slot in slots if picture.crop(*slot).ground == BLACK]
        assert game.numerals([lit]) == [game.comment.split()[2]]
        game.click_slot(lit)
    assert (game.moves, game.comment) == (len(keys), "Solved!")


def test_the_solver_can_be_watched_and_leaves_a_clean_picture(desktop):
    game = start(desktop, (2, 2, 2), "-seed", 1, delay=1)
    solved, seen = game.look("cubes"), set()
    game.click("randomize")
    game.click("solve")
    desktop.wait_for(lambda: seen.add(game.moves) or game.comment == "Solved!")
    assert len(seen) > 2
    desktop.wait_for(lambda: game.look("cubes") == solved)


@pytest.mark.parametrize("stop", ["x", "Shift", "r", "Up", "Button1", "Button2", "Button3"])
def test_any_key_or_click_stops_the_solver_and_does_nothing_else(desktop, stop):
    game = start(desktop, (3, 3, 1), "-seed", 1, delay=1000)
    game.click("cubes", "r")
    game.press("s")
    game.wait_for_comment("Solving")
    game.press(stop)
    assert (game.moves, game.comment) == (1, "Stopped")


def test_the_window_answers_while_the_solver_thinks(desktop):
    game = start(desktop, (5, 4, 1), "-seed", 1)
    game.press("r", "s")  # this waits for two pings
    assert game.comment == "Thinking"
    game.press("x")
    assert (game.moves, game.comment, game.finish()) == (0, "Stopped", "")


def test_write_and_get(desktop):
    game = start(desktop, (2, 2, 2), "-seed", 1)
    game.press("r", *KEYS, "w")
    picture, moves = game.look("cubes"), game.moves
    assert game.comment == "Saved to cubes.log"
    game.press("Ctrl+Right", "g")
    game.wait_for_comment("Loaded")
    assert (game.look("cubes"), game.moves) == (picture, moves)
    game.press(*"u" * moves)
    assert game.numerals(game.slots(2)) == numerals(randomize(Box(2, 2, 2), Chance(1)))


def test_a_damaged_or_unsolvable_save(desktop):
    save = desktop.home / "mine.log"
    game = start(desktop, (3, 3, 1), "-file", "mine.log")
    game.press("Right")
    picture = game.look("cubes")
    for text, said in ((None, "mine.log: "), (SAVE.replace("3 0", "2 0"), "mine.log, line 8: ")):
        if text:
            save.write_text(text)
        game.press("g")
        game.wait_for_comment(said)
        assert (game.look("cubes"), game.moves) == (picture, 1)
    save.write_text(SAVE.replace("1 2", "2 1"))
    game.press("g")
    game.wait_for_comment("This position is unsolvable")
    assert game.numerals(game.slots(2)) == ["2", "", "3", "1"]
    game.press("u", "s")
    assert game.comment == "This position is unsolvable"


def test_layers_go_right_in_a_wide_window_and_down_in_a_tall_one(desktop):
    game = start(desktop, (2, 2, 3), "-fn", "fixed")  # a chosen core font stays, and can be read
    sides = []
    for size, axis in (((900, 400), 0), ((300, 900), 1), ((1300, 600), 0)):
        game.resize(*size)
        trays = game.trays()
        assert len({tray[1 - axis] for tray in trays}) == 1
        assert game.numerals(game.slots(2)) == numerals([*range(1, 12), 0])
        sides.append(trays[0][2])
    assert sides[2] > 1.4 * sides[0]


def test_bricks_that_can_move_are_marked_across_the_layers(desktop):
    game = start(desktop, (3, 3, 3), "-mono")
    picture = game.look("cubes")
    slots = game.slots(3)
    marked = [i for i, (x, y, side, _) in enumerate(slots) if picture.rows[y + 9][x + 4] == BLACK]
    assert marked == [8, 17, 20, 23, 24, 25]


def test_a_brick_slides_in_steps(desktop):
    game = start(desktop, (2, 1, 1), delay=40)
    before, seen = game.look("cubes"), []
    game.press("Right", "Left")
    desktop.wait_for(lambda: seen.append(game.look("cubes")) or seen[-1] == before)
    assert seen[0] != before


@pytest.mark.parametrize(
    ("options", "ground"),
    [([], WHITE), (["-rv"], BLACK), (["-reverse", "-norv"], WHITE), (["-rv", "-noreverse"], WHITE)],
)
def test_mono_is_black_and_white_only(desktop, options, ground):
    picture = start(desktop, (3, 3, 3), "-mono", "-bg", "navy", "-brick", "red", *options).look()
    assert picture.colors == [ground, WHITE if ground == BLACK else BLACK]


@pytest.mark.parametrize(
    "theme", [["-mono", "-nomono"], ["-bg", "#202020", "-fg", "#ddd"], ["-brick", "navy"]]
)
def test_numbers_are_readable_in_any_colours(desktop, theme):
    game = start(desktop, (2, 2, 3), *theme)
    picture = game.look("cubes")
    assert len(picture.colors) > 3
    for slot in game.slots(2)[:-1]:
        assert contrast(*picture.crop(*slot).inset(slot[2] // 4).colors) >= 4.5


@pytest.mark.parametrize("option", ["-border", "-bd"])
def test_the_colours_of_bricks_and_borders(desktop, option):
    game = start(desktop, (2, 2, 2), "-brick", "#00ff00", option, "#ff0000")
    assert {(0, 255, 0), (255, 0, 0)} < set(game.look("cubes").crop(*game.slots(2)[4]).colors)


def test_bases(desktop):
    for base, eleven in ((2, "1011"), (36, "B"), (37, "11"), (1, "11")):
        game = start(desktop, (4, 4, 1), "-base", base, "-geometry", "260x420")
        assert game.numerals(game.slots(4))[10] == eleven
        assert ("base must be from 2 to 36" in game.finish()) == (eleven == "11")


def test_a_size_out_of_range_is_refused(desktop):
    done = desktop.run("xcubes", "-sizez", 9)
    assert done.returncode == 1
    assert done.stderr == "xcubes: option -sizez: sizeZ must be from 1 to 8, not 9\n"


def test_another_programs_app_defaults_leave_it_whole(desktop):
    (desktop.home / "system").write_text(
        "Cubes*sizeZ: 1\nCubes*blockColor: gray75\n*cubes.sizeX: 4\n"
    )
    game = desktop.start("xcubes", "-sizex", 2, kind=Cubes, env={"XFILESEARCHPATH": "system"})
    assert (game.numerals(game.slots(2)), game.finish()) == (numerals([1, 2, 3, 4, 5, 0]), "")


def test_the_example_does_what_the_page_says(desktop):
    desktop.xrdb("".join(manual.examples("xcubes.6")))
    game = desktop.start("xcubes", kind=Cubes)
    game.click("message", "Right")
    game.press("Right", "BackSpace")
    assert game.numerals(game.slots(4))[-3:] == ["E", "", "F"]
    assert game.look("cubes").ground == (245, 222, 179)
