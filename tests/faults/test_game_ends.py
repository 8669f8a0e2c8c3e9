"""A program that is killed around the end of a game loses no game, and counts none twice."""

import os
import random
import time
from collections import Counter
from contextlib import ExitStack
from signal import SIGKILL, SIGTERM

import pytest

from tests.faults.rigged import PROGRAMS, game_files, playing, whereabouts
from tests.support.watched import SEED
from xpygames.play.stored import resumable
from xpygames.store import history
from xpygames.store.history import Filter

KILLS = int(os.environ.get("FAULT_END_KILLS", "10"))
LATEST_SECONDS = 0.12

pytestmark = [pytest.mark.timeout(120 + KILLS), pytest.mark.usefixtures("shared_home")]


def begin(player, rigged):
    """Make the first move of a game, and return its id."""
    before = game_files()
    player.press(rigged.first_move)
    [game_id] = player.wait_for(lambda: game_files() - before)
    return game_id


def next_to_resume(game):
    """A puzzle that was solved once has no second end."""
    for file, saved in resumable(game):
        return None if getattr(file.replay_in(saved), "was_solved", False) else file.id
    return None


@pytest.mark.parametrize("program", PROGRAMS)
def test_after_a_kill_each_game_is_resumable_or_filed_once(desktop, program):
    """All runs share one home, so each has to deal with what the kills before it have left."""
    rigged, chance = PROGRAMS[program], random.Random(f"{SEED} {program}")
    places, seen = {}, Counter()
    for _ in range(-(-KILLS // len(PROGRAMS))):
        result, keys = chance.choice(list(rigged.endings.items()))
        is_undone = result != "abandoned" and chance.random() < 0.25
        resumed = next_to_resume(rigged.game) if chance.random() < 0.7 else None
        with playing(desktop, program, *["-resume"] * bool(resumed)) as player:
            game_id = resumed or begin(player, rigged)
            player.press(f"{keys} {rigged.undo * is_undone}")
            time.sleep(chance.uniform(0, LATEST_SECONDS))  # the random moment
            assert player.end(SIGKILL) == ""
        before, places = places, whereabouts(rigged.game)
        assert places[game_id] in [("resumable", None), ("waiting", result), ("filed", result)]
        for other in before.keys() - {game_id}:
            assert places[other] in (before[other], ("filed", before[other][1]))
        successors = [places[new] for new in places.keys() - before.keys() - {game_id}]
        assert successors in ([], [("resumable", None)] * (is_undone or result == "abandoned"))
        seen.update([places[game_id][0], result, *["resumed"] * bool(resumed)])
        seen["undone"] += is_undone
    print(program, dict(seen))

    ended = {game_id: ("filed", result) for game_id, (_, result) in places.items() if result}
    with playing(desktop, program) as player:
        player.wait_for(lambda: game_files().isdisjoint(ended))
        assert player.end(SIGTERM) == ""
    assert whereabouts(rigged.game) == places | ended
    assert {file.id for file, _ in resumable(rigged.game)} == places.keys() - ended.keys()


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_game_that_is_killed_twice_and_then_won_is_filed_once(desktop, program):
    rigged = PROGRAMS[program]
    with playing(desktop, program) as player:
        game_id = begin(player, rigged)
        assert player.end(SIGKILL) == ""
    with playing(desktop, program, "-resume") as player:
        assert player.end(SIGKILL) == ""
    with playing(desktop, program, "-resume") as player:
        player.press(rigged.endings["won"])
        player.wait_for(lambda: not game_files())
        assert player.end(SIGKILL) == ""
    assert whereabouts(rigged.game) == {game_id: ("filed", "won")}
    assert history.newest(Filter())[0].recovered


def test_all_programs_end_games_at_once(desktop):
    with ExitStack() as stack:
        players, ids = {}, {}
        for program, rigged in PROGRAMS.items():
            players[program] = stack.enter_context(playing(desktop, program))
            ids[begin(players[program], rigged)] = rigged.game
        for program, player in players.items():
            player.press(PROGRAMS[program].endings["won"])
        players["ttysweeper"].wait_for(lambda: not game_files())
        assert [player.end(SIGTERM) for player in players.values()] == [""] * len(players)
    filed = [(each.id, each.category.game, each.result) for each in history.newest(Filter())]
    assert sorted(filed) == sorted((*each, "won") for each in ids.items())
