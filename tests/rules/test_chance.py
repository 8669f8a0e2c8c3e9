from collections import Counter
from itertools import permutations
from random import Random

from hypothesis import example, given
from hypothesis import strategies as st

from xpygames.rules.chance import LARGEST_SEED, Chance

seeds = st.integers(0, LARGEST_SEED)


@given(seeds)
@example(0)
@example(2**32 - 1)
@example(2**32)
@example(2**63)
@example(LARGEST_SEED)
def test_the_draws_are_those_that_python_promises(seed):
    chance, promised = Chance(seed), Random(seed)
    assert all(chance.below(2**53) == promised.random() * 2**53 for _ in range(700))


@given(seeds, st.integers(1, 10**6))
def test_below_stays_below(seed, limit):
    assert Chance(seed).below(limit) in range(limit)


@given(seeds, st.lists(st.integers(), unique=True), st.data())
def test_a_sample_is_repeatable_and_leaves_its_source_alone(seed, items, data):
    count, before = data.draw(st.integers(0, len(items))), list(items)
    sample = Chance(seed).sample(items, count)
    assert len(sample) == len(set(sample) & set(items)) == count
    assert items == before
    assert Chance(seed).sample(items, count) == sample


def test_every_sample_is_as_likely_as_any_other():
    chance = Chance(7)
    seen = Counter(tuple(chance.sample("abcd", 2)) for _ in range(12_000))
    assert set(seen) == set(permutations("abcd", 2))
    assert all(880 < count < 1120 for count in seen.values())


def test_without_a_seed_draws_differ():
    assert Chance().sample(range(100), 100) != Chance().sample(range(100), 100)
