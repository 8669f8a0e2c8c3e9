"""Games go to and from the clubs' formats: by xsweeper's menu, and by xpygames convert."""

import pytest

from tests.support.clubs import avf, refereed
from tests.support.xsweeper import KNOWN, last_game, start
from xpygames.play.stats.statistics import Statistics
from xpygames.store.formats import clubs


def export(game, entry, name):
    game.choose("records", entry)
    dialog = game.dialog("exportReplay")
    dialog.fill(file=name)
    dialog.click("ok")
    return dialog


def test_ms_toollib_agrees_on_a_game_that_was_really_played(desktop):
    game = start(desktop, board=KNOWN)
    game.choose("records", "evf")
    assert "no finished game to export" in game.status.lower()
    game.click((0, 0))
    game.click((2, 0), "Button3")
    game.click((1, 0), "Button2")
    game.click((2, 3), "Button3")
    game.hold(1, (1, 3))
    game.hold(3)
    game.release(1)
    game.release(3)
    game.click((4, 1))

    dialog = export(game, "evf", "game.avf")
    assert "must end in .evf or .rawvf" in " ".join(dialog.value("note", "label").split())
    dialog.click("cancel")
    export(game, "evf", "game.evf")
    (text := desktop.home / "old.rawvf").write_text("precious")
    for answer, first_word in (("cancel", "precious"), ("ok", "RawVF_Version")):
        export(game, "rawvf", "old.rawvf") if answer == "cancel" else dialog.click("ok")
        game.dialog("replaceReplay").click(answer)
        assert text.read_text().startswith(first_word)
    assert game.finish() == ""

    ours = pytest.approx(Statistics(last_game(desktop)).as_json(), abs=0.001)
    [(theirs, marks)] = refereed(desktop.home / "game.evf")
    assert theirs == ours == Statistics(clubs.read_replay(str(text))).as_json()
    assert [theirs[key] for key in ("left", "right", "double", "won")] == [2, 2, 2, False]
    assert marks == {"official": False, "fair": False, "mode": 1}


@pytest.mark.parametrize("pauses", [False, True])
def test_a_pause_costs_a_game_its_mark(desktop, pauses):
    game = start(desktop, "-rows", 2, "-columns", 2, "-mines", 1)
    game.click((0, 0))
    for _ in range(2 * pauses):
        game.choose("game", "pause")
    for cell in ((0, 1), (1, 0), (1, 1)):
        game.click(cell)
    game.finish()
    assert desktop.run("xpygames", "convert", "last", "game.evf").returncode == 0
    [(figures, marks)] = refereed(desktop.home / "game.evf")
    assert marks == {"official": figures["won"] and not pauses, "fair": not pauses, "mode": 0}


def test_a_plain_win_is_official(desktop):
    game = start(desktop, "-rows", 2, "-columns", 2, "-mines", 3)
    game.click((0, 0))
    export(game, "evf", "game.evf")
    [(figures, marks)] = refereed(desktop.home / "game.evf")
    assert figures["won"] and marks == {"official": True, "fair": True, "mode": 0}


def test_a_clubs_replay_is_watched_and_exported(desktop):
    (desktop.home / "game.avf").write_bytes(avf())
    game = start(desktop, "-replay", "game.avf")
    export(game, "rawvf", "game.rawvf")
    assert "\n1.900 lr 2 1 (24 8)\n" in (desktop.home / "game.rawvf").read_text()
    desktop.wait_for(lambda: game.sign((0, 1)) == "1", "the replay's last move")


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("cut.avf", "a.evf", "cut.avf: cannot be read as AVF: it is cut short after 100 bytes"),
        ("cut.avf", "a.txt", "a.txt: the name must end in .evf or .rawvf"),
        ("last", "a.evf", "no game of xsweeper has been played to its end here yet"),
    ],
)
def test_convert_refuses_in_a_line(desktop, source, target, message):
    (desktop.home / "cut.avf").write_bytes(avf()[:100])
    done = desktop.run("xpygames", "convert", source, target)
    assert (done.returncode, done.stderr) == (1, f"xpygames: {message}\n")
    assert not (desktop.home / target).exists()
