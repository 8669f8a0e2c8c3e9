"""Claims keep an unfinished game in one program at a time, and tell when that was killed."""

import os

import pytest

from tests.support.store import exit_code, fork, game
from xpygames.store.replays import SWEEPER_SHELF
from xpygames.store.unfinished import MOST_UNFINISHED

GAMES = SWEEPER_SHELF.unfinished


@pytest.fixture
def name():
    GAMES.keep(game(1))
    return GAMES.newest()[0]


def test_a_claimed_game_is_nobody_elses_until_it_is_released(name):
    claim = GAMES.claim(name)
    assert (claim.was_interrupted, GAMES.newest(), GAMES.claim(name)) == (False, None, None)
    claim.release(is_saved=True)
    assert (os.listdir(GAMES.path()), GAMES.newest()) == ([name], (name, game(1)))
    claim = GAMES.claim(name)
    assert not claim.was_interrupted
    claim.drop()
    assert (os.listdir(GAMES.path()), GAMES.claim(name)) == ([], None)


def test_a_claim_that_its_program_left_behind_tells_so_and_keeps_its_note(name):
    assert exit_code(fork(lambda: GAMES.claim(name).write_note("hint"))) == 0
    claim = GAMES.claim(name)
    claim.write_note("undo")
    assert (claim.was_interrupted, claim.read_note()) == (True, "hint")
    claim.drop()


def test_a_game_whose_last_move_was_not_saved_counts_as_interrupted(name):
    GAMES.claim(name).release(is_saved=False)
    claim = GAMES.claim(name)
    assert claim.was_interrupted
    claim.drop()


def test_of_many_programs_one_gets_the_game(name):
    (answers, answer), (gate, opener) = os.pipe(), os.pipe()

    def race():
        os.close(opener)
        os.write(answer, b"y" if GAMES.claim(name) else b"n")
        os.read(gate, 1)

    racers = [fork(race) for _ in range(4)]
    said = sorted(os.read(answers, 1) for _ in racers)
    for end in (answers, answer, gate, opener):
        os.close(end)
    assert (said, list(map(exit_code, racers))) == ([b"n", b"n", b"n", b"y"], [0] * 4)


def test_a_save_makes_the_game_the_newest_and_keeps_the_claim(name):
    claim = GAMES.claim(name)
    GAMES.keep(game(2))
    claim.save(game(3))
    assert GAMES.newest()[1] == game(2)
    claim.release(is_saved=True)
    assert (GAMES.newest()[1], len(os.listdir(GAMES.path()))) == (game(3), 2)


def test_notes_reach_the_games_that_are_meant_claimed_or_not(name):
    held = GAMES.claim(name)
    GAMES.keep(game(2))
    GAMES.keep(game(3))
    GAMES.write_notes(lambda each: each.milliseconds < 3, "replay")
    claims = [held, GAMES.claim(GAMES.newest()[0]), GAMES.claim(GAMES.newest()[0])]
    assert [claim.read_note() for claim in claims] == ["replay", "", "replay"]
    for claim in claims:
        claim.drop()


def test_the_oldest_games_go_with_their_claims_but_none_that_is_being_played(name):
    held = GAMES.claim(name)
    GAMES.keep(game(2))
    GAMES.claim(GAMES.newest()[0]).release(is_saved=False)
    for number in range(MOST_UNFINISHED):
        GAMES.keep(game(10 + number))
    held.release(is_saved=True)
    kept = [GAMES.document(each).read().milliseconds for each in sorted(os.listdir(GAMES.path()))]
    assert kept == [1, *range(10, 10 + MOST_UNFINISHED)]
