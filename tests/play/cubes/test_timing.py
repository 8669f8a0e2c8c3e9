"""The clock, the pauses, the review and the solver's routes, without a window."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xpygames.play import background
from xpygames.play.cubes.inputtime import InputTime
from xpygames.play.cubes.review import splits
from xpygames.play.cubes.routes import Routes
from xpygames.play.cubes.session import CubeSession
from xpygames.play.fairness import Help
from xpygames.rules.cubes import DOWN, LEFT, RIGHT, UP, Box, Puzzle, PuzzleReplay, Timing
from xpygames.solvers import cubes, solve_cubes
from xpygames.solvers.search import finish
from xpygames.store import StoreError, averages, records
from xpygames.store.formats.cubereplays import PUZZLE_FORMAT
from xpygames.store.history import Category

BOX = Box(3, 3, 1)
CATEGORY = Category.of_box(BOX)


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    session = CubeSession(BOX)
    yield session
    session.close()


def begin(game, stamp=1000):
    """Make the first move of a new scramble, and return the others."""
    game.randomize()
    while len(route := solve_cubes(BOX, game.puzzle.tiles)) < 4:
        game.randomize()
    game.play(route[:1], stamp)
    return route[1:]


@given(st.integers(0, 2**32 - 1), st.lists(st.integers(-50, 10**6)))
def test_input_time_follows_the_stamps_round_their_end_and_never_back(first, steps):
    clock, latest = InputTime(lambda: 0), 0
    clock.notice(first)
    for step in steps:
        clock.notice((first + latest + step) % 2**32)
        latest += max(0, step)
    assert clock.seconds() == latest / 1000


def test_the_clock_runs_from_the_first_move_to_the_last_and_through_undo(game):
    rest = begin(game, 2**32 - 7)
    assert game.is_timed_solve
    game.undo(10)
    game.redo(94)
    game.play(rest, 12_338)
    assert game.attempt.solution.timing == ((101, *[12_345] * len(rest)), 12_345, False, True)
    background.wait()
    assert records.best(CATEGORY, "single").milliseconds == 12_345


@pytest.mark.parametrize("how", ["key", "hidden", "slip", "quit", "replay"])
def test_any_pause_costs_the_best_time_but_not_the_fewest_moves(game, how):
    game.play(begin(game), 61_000)
    rest = begin(game)
    if how == "key":
        game.switch_pause()
        game.pause_while_hidden(False)
        assert game.play(rest) == game.undo() == []
        game.switch_pause()
    elif how == "hidden":
        game.pause_while_hidden(True)
        game.pause_while_hidden(False)
    elif how == "replay":
        game.watch("last")
        game.leave_replay()
    else:
        if how == "quit":
            game.close()
            game = CubeSession(BOX)
        else:
            game.randomize()
        game.resume()
    time.sleep(0.002)  # a solve that takes no time is untimed
    game.play(rest)
    assert game.time_remark == "No best time: paused."
    game.close()
    assert averages.last_times(CATEGORY) == [60_000, averages.GIVEN_UP]
    assert [
        len(each) for each in records.tables("xcubes", ["single", "moves"])[0].bests.values()
    ] == [1, 2]


def test_help_in_a_timed_solve_gives_it_up_and_practice_is_left_out(game):
    rest = begin(game)
    game.accept_route(rest, Help.HINT)
    game.play(rest, 2000)
    game.start_scramble(BOX, [1, 2, 3, 4, 5, 6, 0, 7, 8])
    game.play([LEFT], 3000)
    game.play([LEFT], 3500)
    assert game.attempt.solution.milliseconds == 500
    begin(game)
    game.play(begin(game), 9000)
    background.wait()
    assert averages.last_times(CATEGORY) == [averages.GIVEN_UP, averages.GIVEN_UP, 8000]


def worked_solve():
    puzzle = Puzzle(BOX, [1, 2, 0, 4, 5, 3, 7, 8, 6])
    assert puzzle.play([RIGHT, LEFT, UP, DOWN, UP, UP]) == 6
    return PuzzleReplay(puzzle, "", False, False, Timing((0, 100, 250, 400, 700, 900), 900))


def test_a_row_counts_when_it_first_stands_finished():
    assert list(map(str, splits(worked_solve()))) == [
        "Row 1: 3 moves, 0.250 s",
        "Row 2: 3 moves, 0.650 s",
        "Row 3: 0 moves, 0.000 s",
    ]
    puzzle = Puzzle(Box(2, 1, 2), [1, 2, 0, 3])
    puzzle.move(LEFT)
    untimed = splits(PuzzleReplay(puzzle, "", False, False))
    assert list(map(str, untimed)) == ["Layer 1: 0 moves", "Layer 2: 1 move"]


def test_the_replay_stops_before_each_wasted_move(game, tmp_path):
    (path := tmp_path / "solve.json").write_bytes(PUZZLE_FORMAT.encode(worked_solve()))
    game.watch(str(path))
    playback = game.playback
    finish(playback.find_waste(game.routes.lengths_along))
    playback.seek_move(0)
    seen = []
    for _ in range(3):
        seen.append((playback.place, playback.describe_review(3, "")[-1]))
        game.jump(is_forward=True)
    wasted = "The next move is wasted."
    assert seen == [(0, wasted), (3, wasted), (6, "Shortest 2, lost so far 4")]


@pytest.mark.parametrize(
    "gaps", ["0 1", "0 1 1 1 1 900", "0 1 1 1 1 -1", "0 1 1 1 1 " + "9" * 5000]
)
def test_times_that_do_not_fit_the_moves_are_refused(gaps):
    text = PUZZLE_FORMAT.encode(worked_solve()).decode().replace("0 100 150 150 300 200", gaps)
    with pytest.raises(StoreError, match="gaps must have"):
        PUZZLE_FORMAT.decode(text, "a")


def test_a_hint_does_not_wait_for_the_tables_and_they_go_on_being_built(monkeypatch):
    def slowly(box, tiles, progress):
        for share in (0.25, 0.5, 1) if tiles == box.solved else ():
            progress(share)
            yield
        return cubes.solve_cubes(box, tiles)

    monkeypatch.setattr(cubes, "shortest_route", slowly)
    routes, tiles = Routes(), [1, 2, 3, 4, 5, 6, 7, 0, 8]
    assert finish(routes.find(BOX, tiles, is_urgent=True)) == ([LEFT], False)
    assert routes.built == 0.25
    routes.poll()
    assert routes.built == 0.5
    assert finish(routes.find(BOX, tiles)) == ([LEFT], True)
    assert (routes.built, routes.is_building) == (None, False)
    assert not finish(routes.find(Box(3, 3, 2), [*range(1, 18), 0])).is_shortest
