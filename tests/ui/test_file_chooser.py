"""The file chooser, worked with keys and the mouse."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.mutation import examples
from tests.support.xsweeper import KNOWN, start
from xpygames.ui.dialogs.folders import files_in, resolve, shown_name

CLUB_NAME = "Exp_FL_35.09_3BV=132_3BVs=3.76_Name(Place)"


def choose(game, entry="open"):
    game.choose("boards", entry)
    return game.dialog(f"{entry}Board")


def listed(dialog):
    """The folder, and then the names."""
    return [line.split("\t")[0] for line in dialog.value("files", "list").split("\n")]


def click_row(dialog, number):
    x, y, _, _ = dialog.box("files")
    dialog.desktop.move(x + 20, y + 15 * number + 9)
    dialog.press("Button1")


def has_known_board(game):
    return "R4C6" in {each.name for each in game.editres.tree()} and "known" in game.status


def test_folders_come_first_the_filter_switches_and_the_folder_is_remembered(desktop):
    (club := desktop.home / "zoo/club").mkdir(parents=True)
    for name in ("B.MBF", "a.txt", "photo.png", ".hidden.txt", f"club/{CLUB_NAME}.txt"):
        (club.parent / name).write_text(KNOWN)
    game = start(desktop)
    dialog = choose(game)
    dialog.type("~/z")
    dialog.press("Tab")
    assert listed(dialog) == ["~/zoo/", "../", "club/", "a.txt", "B.MBF"]
    dialog.click("all")
    assert listed(dialog)[3:] == [".hidden.txt", "a.txt", "B.MBF", "photo.png"]
    for number in (2, 2, 2):
        click_row(dialog, number)
    assert dialog.value("file", "string") == f"{CLUB_NAME}.txt"
    click_row(dialog, 2)
    assert not dialog.is_shown and has_known_board(game)
    assert listed(choose(game, "save"))[0] == "~/zoo/club/"
    assert game.finish() == ""


def test_any_name_opens_by_a_pick_and_by_tab(desktop):
    names = {
        b"M\xfcller.txt": "M\xfcller.txt",
        b"end.txt ": "end.txt\\x20",
        b"a\tb\n\x1b.txt": "a\\tb\\n\\x1b.txt",
        b"~root.txt": "~root.txt",
    }
    game = start(desktop)
    for number, (name, shown) in enumerate(names.items()):
        (folder := desktop.home / str(number)).mkdir()
        (folder / os.fsdecode(name)).write_text(KNOWN)
        for keys in (["Down", "Down"], [shown[0], "Tab"]):
            game.choose("game", "beginner")
            dialog = choose(game)
            dialog.type(f"~/{number}/")
            dialog.press("Return")
            if keys[-1] == "Tab":
                dialog.type(shown[:2] if shown[0] == "~" else shown[0])
            dialog.press(*keys[keys[-1] == "Tab" :])
            assert listed(dialog)[2] == shown == dialog.value("file", "string")
            dialog.press("Return")
            assert not dialog.is_shown and has_known_board(game)
    assert game.finish() == ""


def test_a_typed_name_goes_along_into_a_folder_and_the_status_tells(desktop):
    (desktop.home / "boards").mkdir()
    game = start(desktop, board=KNOWN)
    dialog = choose(game, "save")
    assert dialog.value("file", "string") == "board.txt"
    dialog.type("mine.txt")
    dialog.press("Down", "Down", "Return", "Return")
    assert (desktop.home / "boards/mine.txt").read_text() == KNOWN
    assert (game.status, game.finish()) == ("Saved as mine.txt.", "")


def test_a_huge_folder_scrolls_completes_and_complains(desktop):
    for number in range(10_000):
        (desktop.home / f"game-{number:04}.txt").touch()
    game = start(desktop)
    dialog = choose(game)
    dialog.type("g")
    dialog.press("Tab")
    assert dialog.value("file", "string") == "game-"
    dialog.type("765")
    dialog.press("Tab")
    assert listed(dialog)[1] == "game-7650.txt"
    dialog.fill(file="absent/x")
    dialog.press("Tab")
    assert "No such file" in " ".join(dialog.value("note", "label").split())
    assert game.finish() == ""


@pytest.mark.parametrize("name", ["last", "best", "history:1"])
def test_the_games_of_the_history_go_by_their_names(desktop, name):
    game = start(desktop, "-rows", 2, "-columns", 2, "-mines", 3)
    game.click((1, 0))
    game.click("restart")
    game.choose("records", "other")
    game.dialog("openReplay").type(name)
    game.press("Return")
    desktop.wait_for(lambda: game.signs(2, 2) == ["FF", "3F"])
    assert game.finish() == ""


@examples(100)
@given(st.binary(min_size=1, max_size=12).filter(lambda b: not {0, 47} & {*b} and b.strip(b".")))
def test_a_name_is_found_again_as_it_is_shown(tmp_path_factory, name):
    folder = str(tmp_path_factory.mktemp("names"))
    os.close(os.open(path := os.path.join(folder, os.fsdecode(name)), os.O_CREAT))
    [file] = files_in(folder)
    assert file.label.isprintable() and file.label == file.label.strip()
    assert resolve(folder, f"./{shown_name(os.fsdecode(name))}") == path.replace(
        folder, f"{folder}/."
    )
