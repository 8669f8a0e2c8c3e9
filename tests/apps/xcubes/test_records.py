"""Which puzzles of xcubes set a record, and what the status says of those that do not."""

import pytest

from tests.support.xcubes import KEYS, start
from xpygames.store.formats.cubefiles import read_puzzle


def assert_solved_without_record(game, notice):
    assert game.title.endswith("/NEVER noaccess) - Solved!")
    assert game.status.endswith(f"Solved! {notice}")
    assert game.desktop.run("xcubes", "-scores").stdout == "No records yet.\n"


@pytest.mark.parametrize("geometry", ["600x300", "220x300"], ids=["wide", "narrow"])
@pytest.mark.parametrize(
    ("options", "keys", "comment", "notice"),
    [
        (["-seed", 1], "r", "Playing", "No record: the deal has a seed."),
        ([], "r h", "Hint", "No record: a hint was given."),
        ([], "r w", "Saved", "No record: it was saved to a file."),
        ([], "r w g", "Loaded", "No record: it came from a file."),
    ],
)
def test_it_says_why_at_once_and_when_solved(desktop, geometry, options, keys, comment, notice):
    game = start(desktop, (3, 1, 1), "-geometry", geometry, *options)
    game.press(*keys.split())
    game.wait_for_comment(comment)
    assert game.status.endswith(f"{game.comment}. {notice}")
    assert game.status.startswith(game.plain_title[:12]) == (geometry == "600x300")
    game.press("Left", "Left")
    if game.comment == "Blocked":  # one move was enough
        game.press("u", "y")
    assert_solved_without_record(game, notice)


def test_the_next_move_brings_the_score_back(desktop):
    game = start(desktop, (3, 3, 1), "-seed", 1)
    game.press("r")
    game.press(game.solution()[0])
    assert game.status == game.plain_title


def test_the_solver_is_named_while_it_plays_and_at_the_end(desktop):
    game = start(desktop, (3, 3, 1), delay=1000)
    game.press("Right", "Down", "s")
    game.wait_for_comment("Solving")
    assert game.status.endswith("No record: the solver has played.")
    game = start(desktop, (2, 2, 1))
    game.press("r", "s")
    game.wait_for_comment("Solved")
    assert_solved_without_record(game, "No record: the solver has played.")


def test_the_answer_of_solve_cubes_sets_no_record(desktop):
    game = start(desktop, (3, 2, 1))
    game.press("r", "w")
    answer = desktop.home / "answer.log"
    answer.write_text(desktop.run("xpygames", "solve-cubes", "cubes.log").stdout)
    game.press(*(KEYS[direction] for direction in read_puzzle(str(answer)).moves))
    assert_solved_without_record(game, "No record: it was saved to a file.")


def test_undo_redo_and_a_failed_write_cost_nothing(desktop):
    game = start(desktop, (2, 2, 1), "-username", "ann", "-file", "no/such.log")
    game.press("r", "h")  # help ends with its puzzle
    game.wait_for_comment("Hint")
    game.press("r")
    while len(keys := game.solution()) < 2:
        game.press("r")
    game.press(keys[0], "u", "y", "w", *keys[1:])
    assert game.title.endswith(f"({len(keys)}/{len(keys)} ann) - Congratulations ann!!")


def test_only_the_first_solution_counts_and_writing_it_costs_nothing(desktop):
    game = start(desktop, (2, 2, 1), "-username", "ann")
    game.press("r")
    while len(keys := game.solution()) < 2:
        game.press("r")
    back = KEYS[KEYS.index(keys[0]) ^ 2]
    game.press(keys[0], back, *keys, "w")
    assert game.status == game.plain_title
    game.press(*"u" * (len(keys) + 2), *keys)
    assert game.title.endswith(f"({len(keys)}/{len(keys) + 2} ann) - Solved!")
