"""Seeking in a replay of expert."""

from Xlib import XK, X

from tests.bench.measure import paired_ratio, report, time_to_change, with_error
from tests.support.xsweeper import start
from xpygames.rules.board import deal
from xpygames.rules.chance import Chance
from xpygames.rules.clicks import replay_of
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.sweep import LEVELS, Rules
from xpygames.store.formats import clubs

ROUNDS = 30


def won_game(level="expert", seed=1, places=30):
    """Every mine is flagged, and the pointer reports so many places between two clicks."""
    board = deal(*LEVELS[level], Chance(seed), [0])
    game, events, (x, y) = Rules("any").start(board), [], (8, 8)
    for cell in range(board.grid.size):
        if game.outcome or game.is_open(cell):
            continue
        row, column = board.grid.place_of(cell)
        for left in range(places, 0, -1):
            x, y = x + (column * 16 + 8 - x) // left, y + (row * 16 + 8 - y) // left
            events.append(("mv", x, y))
        game.play("mark" if game.is_mine(cell) else "open", cell)
        events += [(kind, x, y) for kind in (("rc", "rr") if game.is_mine(cell) else ("lc", "lr"))]
    return replay_of(board, Track(tuple(MouseEvent(8 * n, *e) for n, e in enumerate(events))))


def run(desktop):
    replay = won_game()
    clubs.write_replay(str(desktop.home / "expert.evf"), replay)
    game = start(desktop, "-replay", "expert.evf")
    x, y, width, _ = game.box("place")
    figures = game.box("figures")

    def seek(share):
        """The figures are painted last."""
        desktop.move(x + int(share * width), y + 3)
        game.settle()
        taken = time_to_change(desktop, figures, X.ButtonPress, 1)
        game.release(1)
        return taken

    def step():
        right = desktop.display.keysym_to_keycode(XK.XK_Right)
        taken = time_to_change(desktop, figures, X.KeyPress, right)
        desktop.key("Right", False)
        game.settle()
        return taken

    seek(0.5)
    times, steps = {"from 5% to 95%": [], "back to 90%": [], "back to 5%": []}, []
    for _ in range(ROUNDS):
        for each, share in zip(times.values(), (0.95, 0.9, 0.05), strict=True):
            each.append(seek(share))
        steps.append(step())
    print(f"  {len(replay.moves)} moves, {len(replay.track.events)} mouse events")
    report("one move on, key to pixels", f"{with_error(steps)} ms")
    for name, each in times.items():
        remark = f"{paired_ratio(each, steps, 1)} a move, at worst {max(each):.0f} ms"
        report(f"seek {name}, press to pixels", f"{with_error(each)} ms", remark)
    game.finish()
