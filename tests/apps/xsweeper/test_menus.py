"""xsweeper's options and menus, and what it keeps between runs."""

import re
import signal
from itertools import product

import pytest

from tests.support import manual
from tests.support.history import add
from tests.support.history import entry as won_game
from tests.support.picture import PROPORTIONAL
from tests.support.xsweeper import KNOWN, start

LEVELS = {
    "beginner": (9, 9, 10),
    "intermediate": (16, 16, 40),
    "expert": (30, 16, 99),
    "xl": (30, 20, 90),
    "l": (20, 20, 60),
    "m": (15, 15, 33),
    "s": (10, 10, 15),
    "club": (8, 8, 10),
}
# One safe cell, and the first click is safe: a game with no help that cannot be lost.
SURE_WIN = ("-rows", 2, "-columns", 2, "-mines", 3)


def level_of(game):
    return (*game.shape, int(game.text("minecount")))


def test_each_level_from_the_menu_gets_a_window_that_fits(desktop):
    game = start(desktop)
    assert level_of(game) == LEVELS["expert"]
    for name, (columns, rows, mines) in LEVELS.items():
        game.choose("game", name)
        assert level_of(game) == (columns, rows, mines)
        left, top, width, height = game.box("cell")
        assert (width, height) == (26 * columns, 26 * rows)
        assert top + height < game.size()[1] < top + height + 10
        assert left + width < game.size()[0]
        game.click((rows - 1, columns - 1), "Button3")
        assert game.sign((rows - 1, columns - 1)) == "F"
    game.choose("game", "quit", ends=True)
    assert game.wait() == (0, "")


@pytest.mark.parametrize(
    ("options", "level"),
    [
        (["-level", "Beginner"], (9, 9, 10)),
        (["-level", "s", "-mines", 99], (10, 10, 99)),
        (["-rows", 8], (30, 8, 49)),
        (["-xrm", "*ArraySize: 10"], (10, 10, 20)),
        (["-xrm", "*ArraySize: 10", "-level", "m"], (15, 15, 33)),
    ],
)
def test_options_for_the_size(desktop, options, level):
    assert level_of(start(desktop, *options)) == level


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-rows", 1], "option -rows: rows must be from 2 to 250, not 1"),
        (["-columns", 251], "option -columns: columns must be from 2 to 250, not 251"),
        (["-level", "s", "-mines", 100], "mines must be from 0 to 99 on 10 columns and 10 rows"),
        (["-board", "absent.txt"], "absent.txt"),
        (["-board", "wide.txt"], "wide.txt: under X a field has at most 250 rows and columns"),
        (["-replay", "wide.txt"], "wide.txt"),
        (["-replay", "last"], "no game of xsweeper has been played to its end here yet"),
    ],
)
def test_what_cannot_be_played_is_refused_in_a_line(desktop, options, message):
    (desktop.home / "wide.txt").write_text(("." * 251 + "\n") * 2)
    done = desktop.run("xsweeper", *options)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(f"xsweeper: {message}")


def test_a_seed_gives_the_same_game_and_firstclick_an_opening(desktop):
    fields = []
    for _ in range(2):
        game = start(desktop, "-level", "beginner", "-seed", 5, "-firstclick", "opening")
        game.click((4, 4))
        assert game.sign((4, 4)) == "."
        fields.append(game.signs(9, 9))
        game.finish()
    assert fields[0] == fields[1]


def test_a_custom_size_is_asked_for_until_it_is_valid(desktop):
    game = start(desktop, "-level", "beginner")
    game.choose("game", "custom")
    dialog = game.dialog("customSize")
    for values, note in (
        ({"columns": "1"}, "Columns must be a number from 2 to 250."),
        ({"columns": "12", "rows": "x"}, "Rows must be a number from 2 to 250."),
        ({"rows": "3", "mines": "36"}, "Mines must be a number from 0 to 35."),
    ):
        dialog.fill(**values)
        dialog.click("ok")
        assert " ".join(dialog.value("note", "label").split()) == note
    dialog.fill(mines="35")
    dialog.click("ok")
    assert level_of(game) == (12, 3, 35)
    game.click("timelabel", "c")
    game.dialog("customSize").click("cancel")
    assert (level_of(game), game.finish()) == ((12, 3, 35), "")


def test_boards_are_saved_opened_and_played_again(desktop):
    game = start(desktop, "-xrm", "*form.translations: #override <Key>F7: Again()", board=KNOWN)

    def use(entry, name):
        game.choose("boards", entry)
        dialog = game.dialog(f"{entry}Board")
        dialog.fill(file=name)
        dialog.click("ok")
        return dialog

    use("save", "club.mbf")
    assert (desktop.home / "club.mbf").read_bytes() == bytes([7, 5, 0, 4, 0, 2, 3, 2, 1, 4, 6, 4])
    (desktop.home / "old.txt").write_text("precious")
    dialog = use("save", "old.txt")
    for answer, content in (("cancel", "precious"), ("ok", KNOWN)):
        game.dialog("replaceBoard").click(answer)
        assert (desktop.home / "old.txt").read_text() == content
        assert dialog.is_shown == (answer == "cancel")
        if dialog.is_shown:
            dialog.click("ok")

    game.choose("game", "beginner")
    dialog = use("open", "absent")
    assert "absent" in dialog.value("note", "label")
    dialog.click("cancel")
    game.click("message", "F7")  # the menu's entry is grey
    assert "not dealt" in game.status
    use("open", "club.mbf")
    game.forget_widgets()
    for _ in range(2):
        assert game.sign((0, 0)) == "#"
        game.click((2, 0))
        assert game.signs()[2] == "!##*###"
        game.choose("boards", "again")
    assert game.finish() == ""


def test_a_win_sets_a_record_that_the_next_run_shows_and_replays(desktop):
    game = start(desktop, *SURE_WIN)
    game.click((1, 0))
    assert re.match(r"Won in 0\.000 s\. A record!", game.status)
    assert game.finish() == ""
    assert "2x2" in desktop.run("xpygames", "records").stdout

    game = start(desktop, *SURE_WIN)
    game.choose("records", "show")
    dialog = game.dialog("bestTimes")
    assert "2x2" in dialog.value("label", "list")
    dialog.click("ok")
    for entry in ("best", "last"):
        game.click("restart")
        game.choose("records", entry)
        desktop.wait_for(lambda: game.signs(2, 2) == ["FF", "3F"])
    assert "record" not in game.status
    game.choose("game", "beginner")
    game.choose("records", "best")
    assert " ".join(game.status.split()) == "there is no record for 9x9, 10 mines under these rules"


def test_the_best_times_line_up_in_a_proportional_font(desktop, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(desktop.home / ".local/share"))
    for milliseconds in (1, 888_888):
        add(won_game(milliseconds))
    game = start(desktop, "-font", PROPORTIONAL)
    game.choose("records", "show")
    dialog = game.dialog("bestTimes")
    rows, picture = dialog.value("label", "list").split("\n"), dialog.look("label")
    font = desktop.display.open_font(PROPORTIONAL).query()
    height = font.font_ascent + font.font_descent + 2
    upper, lower, *_ = (
        picture.crop(0, 2 + number * height, picture.width, height)
        for number, row in enumerate(rows)
        if re.match(r"\d\.\t", row)
    )

    def last_ink(line):
        ground = line.ground
        return max(x for row in line.rows for x, color in enumerate(row) if color != ground)

    assert upper != lower and last_ink(upper) == last_ink(lower), "both end in the same date"


def test_a_replay_file_plays_from_the_menu_and_the_command_line(desktop):
    game = start(desktop, board=KNOWN)
    for cell, chord in (((0, 0), "Button1"), ((2, 2), "Button3"), ((1, 3), "Button2")):
        game.click(cell, chord)
    game.wait_for_status("safe move existed")
    ending = game.signs()
    game.finish()
    (desktop.home / "lost.json").write_text(desktop.run("xpygames", "history", "-replay", 1).stdout)

    game = start(desktop, "-replay", "lost.json")
    game.wait_for_status("Boom! A flag was wrong. A proven mine.")
    assert game.signs() == ending
    game.click("restart")
    game.choose("records", "other")
    dialog = game.dialog("openReplay")
    dialog.fill(file="lost.json")
    dialog.click("ok")
    desktop.wait_for(lambda: game.signs() == ending)


@pytest.mark.parametrize("way_out", ["q", "close", signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_an_unfinished_game_is_kept_on_every_way_out(desktop, way_out):
    game = start(desktop, board=KNOWN)
    game.click((0, 0))
    game.click((2, 3), "Button3")
    left = game.signs()
    if way_out == "q":
        desktop.press("q")
    elif way_out == "close":
        game.send_protocol("WM_DELETE_WINDOW")
    else:
        game.process.send_signal(way_out)
    assert game.wait()[1] == ""

    if way_out == "q":
        game = start(desktop)
        game.choose("game", "resume")
    else:
        game = start(desktop, "-resume")
    assert (game.shape, game.signs(), game.text("minecount")) == ((7, 5), left, "3")
    game.click((2, 0))
    game.finish()
    assert start(desktop, "-resume").status == "there is no unfinished game to resume"


def test_a_folder_that_cannot_be_written_costs_a_message(desktop):
    (desktop.home / "file").touch()
    game = start(desktop, *SURE_WIN, env={"XDG_DATA_HOME": desktop.home / "file"})
    game.click((0, 0))
    game.wait_for_status("Won in 0.000 s. Not saved yet.")
    game.click("restart")
    assert game.signs(2, 2) == ["##", "##"]
    assert len(game.finish().splitlines()) == 2, "for the game's file, and for the history"


def test_help_shows_the_bindings_in_force(desktop):
    game = start(desktop, "-xrm", "*form.translations: #override <Key>F5: Restart()")
    game.choose("help", "keys")
    text = game.other_shell().value("text", "label")
    assert re.search(r"new game +F5, b, F2\n", text)
    assert re.search(r"chord +middle click, ", text)


def test_the_examples_do_what_the_page_says(desktop):
    desktop.xrdb("".join(manual.examples("xsweeper.6")))
    game = start(desktop, "-seed", 1)
    assert (level_of(game), game.size("R0C0")) == ((16, 16, 40), (32, 32))
    game.hold(1, (8, 8))
    assert game.sign((8, 8)) == "."
    game.release(1)
    covered = next(cell for cell in product(range(16), repeat=2) if game.sign(cell) == "#")
    game.click(covered, "space")
    game.press("space")
    assert (game.sign(covered), game.finish()) == ("?", "")
