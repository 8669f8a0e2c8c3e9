"""xmcheat: Cheat on 100 games at each level."""

import statistics
import time

from tests.bench.measure import report
from tests.support import xsweeper
from xpygames.rules.sweep import LEVELS

GAMES = 100
POLL_SECONDS = 0.1


def run(desktop):
    bot = desktop.start("xmcheat", "-geometry", "-0-0")

    def outcome():
        time.sleep(POLL_SECONDS)  # asking more often would slow the bot
        status = bot.value("message", "label")
        return None if status.startswith("Playing") else status

    for level in LEVELS:
        game, times = xsweeper.start(desktop, "-level", level, "-geometry", "+20+20"), []
        for _ in range(GAMES):
            game.click("restart")
            bot.click("cheat")
            status = desktop.wait_for(outcome)
            if status.startswith("Won") and game.status.startswith("Won"):
                times.append(float(status.split()[1]))
        median = f"median {statistics.median(times):.3f} s" if times else ""
        report(f"Cheat, {level}", f"{len(times)} of {GAMES}", median)
        game.finish()
