"""The analysis board: how soon the odds follow an edit of an expert position."""

import statistics
import time

from Xlib import X

from tests.bench.measure import pixels, report, time_to_change, with_error
from tests.support.positions import expert_positions
from tests.support.xsweeper import start
from xpygames.rules.text.positiontext import format_position
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import HIDDEN
from xpygames.solvers.search import finish

POSITIONS = 20


def edit_of(position):
    """Find a number to cover, and another cell whose odds then change plainly."""
    before = finish(analyse(position))
    for cell in (cell for cell, value in enumerate(position.cells) if 0 < value < HIDDEN):
        cells = position.cells[:cell] + bytes([HIDDEN]) + position.cells[cell + 1 :]
        after = finish(analyse(position._replace(cells=cells)))
        for other, chance in before.frontier.items():
            if abs(after.chance(other) - chance) > 0.05:
                return position.grid.place_of(cell), position.grid.place_of(other)
    return None


def run(desktop):
    positions = [each for each in expert_positions(8) if each.cells.count(HIDDEN) < 400]
    times, cells = [], []
    key = desktop.display.keysym_to_keycode(ord("x"))
    for position in positions[:: len(positions) // POSITIONS][:POSITIONS]:
        if not (edit := edit_of(position)):
            continue
        text = format_position(position.grid, position.mines, position.cells, ())
        (desktop.home / "p.mine").write_text(text)
        game = start(desktop, "-position", "p.mine")
        desktop.wait_for(lambda game=game: game.value("why", "label").strip())
        game.click(edit[0])
        for found, place in ((cells, edit[0]), (times, edit[1])):
            box = game.box(place)
            before = pixels(desktop, box)
            found.append(time_to_change(desktop, box, X.KeyPress, key) or 500)
            desktop.key("x", False)
            game.press("u")
            time.sleep(0.3)
            assert place == edit[0] or pixels(desktop, box) == before
        game.finish()
    report(f"key to the edited cell, {len(cells)} expert positions", f"{with_error(cells)} ms")
    ratio = statistics.fmean(times) / statistics.fmean(cells)
    report("key to the new odds of another cell", f"{with_error(times)} ms", f"{ratio:.1f} x")
    report("the slowest", f"{max(times):.0f} ms")
