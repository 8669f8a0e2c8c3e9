"""xcubes beside the one of Debian's xpuzzles: that program's app-defaults file and its options."""

from pathlib import Path

import pytest

from tests.support.xcubes import Cubes, start

THEIR_FILE = "/etc/X11/app-defaults/Cubes"
RED, WHEAT, NAVY = (255, 0, 0), (245, 222, 179), (0, 0, 128)
BOX = ("-sizex", 2, "-sizey", 2, "-sizez", 2)


def beside(desktop, path, *options):
    return desktop.start("xcubes", *options, kind=Cubes, env={"XFILESEARCHPATH": str(path)})


def brick_colors(game):
    return set(game.look("cubes").crop(*game.slots(2)[0]).colors)


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        ("", ["-rv"]),
        ("", ["-bg", "navy"]),
        ("*background: #1d1f21\n*foreground: #c5c8c6\n", []),
        ("*Foreground: wheat\n*ReverseVideo: on\nXft.dpi: 192\n", []),
    ],
    ids=["rv", "bg", "dark", "classes and HiDPI"],
)
def test_their_file_changes_no_pixel_of_the_users_looks(desktop, lines, options):
    assert "Cubes*background" in Path(THEIR_FILE).read_text()
    desktop.xrdb(lines)
    seen = []
    for path in ("nothing", THEIR_FILE):
        game = beside(desktop, path, *BOX, *options)
        seen.append([game.look(name).rows for name in ("hint", "message", "cubes")])
        assert max(game.look("hint").ground) <= 128
        assert game.finish() == ""
    assert seen[0] == seen[1]


def test_their_size_holds_until_the_user_gives_one(desktop):
    desktop.xrdb("*sizeX: 2\n")
    game = beside(desktop, THEIR_FILE)
    assert (game.sides, game.finish()) == ((2, 4, 1), "")


def test_an_edited_colour_and_a_file_written_for_us_are_obeyed(desktop):
    path = desktop.home / "system"
    path.write_text(Path(THEIR_FILE).read_text().replace("gray75", "wheat"))
    game = beside(desktop, path, *BOX)
    assert (WHEAT in brick_colors(game), game.finish()) == (True, "")
    path.write_text("Cubes*background: #AEB2C3\n")
    desktop.xrdb("*background: navy\n")
    game = beside(desktop, path)
    assert (game.look("hint").ground, game.finish()) == ((0xAE, 0xB2, 0xC3), "")


def test_their_options(desktop):
    desktop.xrdb("Cubes*brickColor: red\n")
    options = ("-block", "wheat", "-text", "navy", "-delay", 3, "-nosound")
    game = desktop.start("xcubes", *BOX, *options, kind=Cubes)
    assert brick_colors(game) & {WHEAT, NAVY, RED} == {WHEAT, NAVY}
    assert (game.value("cubes", "delay"), game.finish()) == ("3", "")


def test_our_shades_give_way_to_a_pale_text(desktop):
    game = start(desktop, (2, 2, 2), "-text", "white")
    for slot in game.slots(2)[:-1]:
        inside = game.look("cubes").crop(*slot).inset(8)
        assert ((255, 255, 255) in inside.colors, max(inside.ground) < 160) == (True, True)
    assert game.finish() == ""


def test_scores_lists_the_record_of_user_name_without_a_display(desktop):
    def scores():
        run = desktop.run("xcubes", "-scores", env={"DISPLAY": None})
        return run.stdout.split(), run.stderr, run.returncode

    assert scores() == (["No", "records", "yet."], "", 0)
    game = start(desktop, (2, 1, 1), "-userName", "ada")
    game.press("r", "Left")
    assert (game.comment, game.finish()) == ("Congratulations ada!!", "")
    assert scores() == (["2x1x1", "1", "move", "ada"], "", 0)
