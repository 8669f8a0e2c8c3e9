"""Take the README's pictures: python -m tests.screenshots"""

import tempfile

from Xlib import X

from tests import demo
from tests.support import ROOT, drills, xcubes
from tests.support.desktop import LOOK, Desktop
from tests.support.server import Xvfb
from xpygames.rules.chance import Chance
from xpygames.rules.sweep import LEVELS, Rules, Sweep
from xpygames.solvers import Position, mine_odds

SEED = 9
TERMINAL_FONT = "-misc-fixed-medium-r-normal--20-*-iso10646-1"
START = ("-level", "intermediate", "-seed", SEED, "-firstclick", "opening")


def careful_moves():
    """Some proven moves of the seeded game, as pairs of a place and whether it is a mine."""
    game = Sweep(LEVELS["intermediate"], Rules("opening"), Chance(SEED))
    moves = {(7, 7): False}
    game.open(game.grid.cell_at(7, 7))
    for _ in range(4):
        for place, chance in sorted(mine_odds(Position.seen(game)).items()):
            cell = game.grid.cell_at(*place)
            if chance in (0, 1) and place not in moves and not game.is_open(cell):
                moves[place] = bool(chance)
                game.play("mark" if chance else "open", cell)
    return moves.items()


def xmines(desktop):
    return demo.play(desktop)[0]


def modern(desktop):
    """xmines with no options on a dark HiDPI desktop."""
    desktop.xrdb("Xft.dpi: 192\n")
    desktop.environment["GTK_THEME"] = "Adwaita:dark"
    return demo.play(desktop)[0]


def xsweeper(desktop):
    game = desktop.start("xsweeper", *START)
    for place, is_mine in careful_moves():
        game.click(place, "Button3" if is_mine else "Button1")
    status = game.value("message", "label")
    game.press("t")
    desktop.wait_for(lambda: game.value("message", "label") != status)
    game.settle()
    return game.look()


def drill(desktop):
    """A 1-2-1 drill after a click on the mine that faces a 1."""
    game = drills.start(desktop, "xsweeper", "-drill", "1-2-1", "-seed", SEED)
    shown = drills.drills_of("1-2-1", SEED)[0]
    facing = shown.mines.intersection(shown.grid.neighbours(shown.reason.numbers[1]))
    game.click(shown.grid.place_of(min(facing)))
    return game.look()


def ttysweeper(desktop):
    look = ("-fn", TERMINAL_FONT, "-geometry", "50x21", "-tn", "xterm-256color")
    look += ("-bg", "#1d1f21", "-fg", "#c5c8c6")
    process = desktop.spawn("xterm", *look, "-e", "ttysweeper", *START)
    window = desktop.wait_for_event(lambda event: event.type == X.MapNotify, process).window
    desktop.wait_for(lambda: len(desktop.look(window).ink()) > 1000)
    desktop.move(3, 3)
    row, column = 7, 7
    for (to_row, to_column), is_mine in careful_moves():
        way = "j" * (to_row - row) + "k" * (row - to_row) + "l" * (to_column - column)
        desktop.type(way + "h" * (column - to_column) + ("f" if is_mine else "g"))
        row, column = to_row, to_column
    pictures = []
    desktop.wait_for(lambda: pictures.append(desktop.look(window)) or pictures[-1] in pictures[:-4])
    return pictures[-1]


def xsupermine(desktop):
    game = desktop.start(
        "xsupermine", "-scenario", "super", "-seed", SEED, "-xrm", "*colorScheme: dark"
    )
    lines = next(desktop.home.rglob("mines.txt")).read_text().split()
    mines = {(row, column): kind for row, column, kind in (map(int, x.split(",")) for x in lines)}
    clear = [
        (row, column)
        for row in range(16)
        for column in range(16)
        if all(max(abs(row - r), abs(column - c)) > 1 for r, c in mines)
    ]
    game.click(clear[0])
    game.click(max(mines, key=mines.get), "Button3")
    return game.look()


def cubes(desktop):
    game = xcubes.start(desktop, (3, 3, 3), "-seed", 2)
    game.press("r")
    return game.look()


def xmcheat(desktop):
    return desktop.start("xmcheat").look()


SCENES = {scene.__name__: scene for scene in (xmines, xsweeper, ttysweeper, xsupermine, xmcheat)}

if __name__ == "__main__":
    with Xvfb(screen="1600x1600x24") as server:
        for name, scene in (
            SCENES | {"xcubes": cubes, "drill": drill, "xmines-modern": modern}
        ).items():
            with tempfile.TemporaryDirectory() as home, Desktop(server.name, home) as desk:
                del desk.environment[LOOK]
                scene(desk).save(ROOT / "docs" / f"{name}.png")
