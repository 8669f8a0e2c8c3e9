"""Play a round of xmines with real clicks on a private X server, and save a screenshot."""

import sys
import tempfile
from pathlib import Path

from tests.support.desktop import LOOK, Desktop
from tests.support.server import Xvfb
from xpygames.rules.chance import Chance
from xpygames.rules.crossing import deal
from xpygames.rules.grid import Grid

SEED = 7
GRID = Grid(16, 16)


def walk(mines):
    """A way to the goal that looks around as a player would. It knows where the mines are."""
    visited, chance = [0], Chance(SEED)
    while visited[-1] != GRID.size - 1:
        near = {cell for each in visited for cell in GRID.neighbours(each)}
        scores = {cell: sum(GRID.place_of(cell)) + chance.below(12) for cell in sorted(near)}
        visited.append(max(sorted(near - mines - set(visited)), key=scores.get))
        for cell in GRID.neighbours(visited[-1]):
            if not GRID.count_around(visited[-1], mines) and cell not in (*visited, GRID.size - 1):
                visited.insert(-1, cell)
    return visited[1:]


def play(desktop, *options):
    """Returns a picture of the round shortly before its end, and the last status."""
    game = desktop.start("xmines", "-seed", SEED, *options)
    mines = deal(GRID, GRID.size * 5 // 32, Chance(SEED))
    steps, marked, picture = walk(mines), set(), None
    for number, cell in enumerate(steps):
        game.click(GRID.place_of(cell))
        for mine in sorted(mines.intersection(GRID.neighbours(cell)) - marked):
            marked.add(mine)
            game.click(GRID.place_of(mine), "Button2")
        if number == len(steps) * 3 // 4:
            game.press("t")
            picture = game.look()
    return picture, game.value("message", "label")


if __name__ == "__main__":
    target = Path(sys.argv[1]).absolute()
    target.parent.mkdir(parents=True, exist_ok=True)
    with (
        Xvfb() as server,
        tempfile.TemporaryDirectory() as home,
        Desktop(server.name, home) as desk,
    ):
        del desk.environment[LOOK]
        screenshot, status = play(desk, *sys.argv[2:])
    screenshot.save(target)
    print(f'Played a round on a private X server. It ended with "{status}"')
    print(f"A picture of it is in {target}")
