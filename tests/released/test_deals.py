"""What the commands deal for a seed, game after game. The values never change."""

from itertools import product

import pytest

from tests.support import xcubes, xmines, xsupermine, xsweeper

SIZE = ("-rows", 5, "-columns", 6, "-mines", 9, "-seed", 1990)
CELLS = list(product(range(5), range(6)))
CROSSINGS = {
    "": [
        "..****...***..........**......",
        "..**.......*...**....***..*...",
        "...*.....*..*....*..**..*.*.*.",
    ],
    "-noguess": [
        "..****..***...........*.*.....",
        "...*.....*..*.*...***......**.",
        "...*.....*..*.*..*.....**.*.*.",
    ],
}
BOARDS = {
    "": [
        ".**.*****............*.*......",
        "........*....***....****...*..",
        "..*...*...*.....*..*.*.*..*..*",
    ],
    "-firstclick any": [
        "**.*****.............*.*......",
        "*.......*...*.*.....****...*..",
        ".*...*....*.....*..**..*..*..*",
    ],
    "-noguess": [
        "..****..***...........*.*.....",
        "...*.....*..*.*...***.....*.*.",
        "............*.*..*..*.*..*.***",
    ],
}


def picture(mines):
    return "".join(".*"[cell in mines] for cell in CELLS)


@pytest.mark.parametrize("options", CROSSINGS)
def test_xmines(desktop, options):
    game, found = xmines.start(desktop, *SIZE, *options.split()), []
    for _ in range(3):
        game.wait_for_status("No mines nearby")
        game.walk(*CELLS)
        faces = game.faces().items()
        found.append(picture({cell for cell, face in faces if face in ("mine", "explosion")}))
        game.press("r")
    assert found == CROSSINGS[options]


@pytest.mark.parametrize("options", BOARDS)
def test_xsweeper(desktop, options):
    game, found = xsweeper.start(desktop, *SIZE, *options.split()), []
    for _ in range(3):
        for cell in CELLS:
            game.click(cell)
        game.wait_for_status("Boom")
        found.append(picture({divmod(m, 6) for m in xsweeper.last_game(desktop).board.mines}))
        game.press("F2")
    assert found == BOARDS[options]


def test_xsupermine(desktop):
    (desktop.home / "medialab").mkdir()
    game, found = xsupermine.start(desktop, "-scenario", "super", "-seed", 1990), []
    for _ in range(2):
        deal = xsupermine.Deal(desktop.home / "medialab", 16)
        found.append((*deal.super_mines, *deal.mines[::10]))
        game.click("message", "F2")
    assert found == [
        ((0, 3), (0, 3), (2, 8), (7, 12), (11, 15)),
        ((15, 15), (0, 1), (4, 2), (9, 6), (11, 14)),
    ]


def test_xcubes(desktop):
    game, found = xcubes.start(desktop, (3, 2, 2), "-seed", 1990), []
    for _ in range(2):
        game.press("r", "w")
        text = (desktop.home / "cubes.log").read_text()
        found.append(" ".join(text.partition("Position:")[2].split()[:12]))
    assert found == ["3 9 6 1 11 10 7 2 8 5 0 4", "8 0 10 5 2 7 11 1 6 9 3 4"]
