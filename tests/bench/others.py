"""xmcheat: Solve on 100 games of each of four programs, shared evenly among its levels.

The outcome that counts is the referee's, who knows each program's pixels.
"""

from collections import Counter
from contextlib import suppress
from math import ceil

from tests.bench.measure import report, with_error
from tests.support.othergames import LEVELS, NOTICE, Refereed, system_scores

GAMES = 100
OUTCOMES = {
    ("Won", "won"): "won",
    ("Lost on a guess", "lost"): "lost on a guess",
    ("Lost on the first click", "lost"): "lost on a guess",
}


def play(desktop, level):
    """The outcome, and the seconds that the bot gives. sgt-mines never needs a guess."""
    game = Refereed(desktop, level)
    guess = "-noguess" if level.program == "sgt-mines" else "-guess"
    bot = desktop.spawn("xmcheat", "-solve", guess, "-mines", level.mines, *game.option)
    said = "".join(bot.communicate(timeout=300)).replace(NOTICE, "").strip()
    claim, truth = said.partition(".")[0].partition(":")[0], None
    with suppress(AssertionError):  # it has not ended
        truth = game.wait_for_outcome()
    game.finish()
    outcome = OUTCOMES.get((claim, truth), f"FAULT ({said}; referee: {truth})")
    return outcome, float(said.split()[-2]) if outcome == "won" else None


def run(desktop, programs=LEVELS, games=GAMES):
    scores = system_scores()
    for program in programs:
        for level in LEVELS[program]:
            played = [play(desktop, level) for _ in range(ceil(games / len(LEVELS[program])))]
            counts = Counter(outcome for outcome, _ in played)
            times = [seconds for _, seconds in played if seconds]
            report(
                f"{program}, {level.columns}x{level.rows}, {level.mines} mines",
                f"{with_error(times, 2)} s" if len(times) > 1 else "",
                ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()),
            )
    assert system_scores() == scores
