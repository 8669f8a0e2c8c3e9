"""Damaged copies of valid samples, which get much further into a parser than random bytes."""

import os

from hypothesis import settings
from hypothesis import strategies as st

_TROUBLE = [
    b"\0",
    b"\n",
    b"\r",
    b"\\",
    b"-",
    b"0",
    b"1",
    b"\xff",
    b"\x1b",
    b"9" * 5000,
    b"\xc2\xb2",
]


def examples(usual, **others):
    """Settings for a slow test. A plain max_examples would hold in every profile."""
    is_long = os.environ.get("HYPOTHESIS_PROFILE") == "long"
    scaled = max(1, usual * settings().max_examples // 100)
    return settings(max_examples=1500 if is_long else scaled, **others)


@st.composite
def mutations(draw, *samples):
    sample = draw(st.sampled_from(samples))
    data, places = bytearray(sample), st.sampled_from(range(len(sample) + 1))
    own_piece = st.builds(lambda at, size: sample[at : at + size], places, st.integers(1, 20))
    for _ in range(draw(st.integers(1, 3))):
        at, new = draw(places), draw(st.sampled_from(_TROUBLE) | own_piece | st.binary(max_size=2))
        data[at : at + draw(st.sampled_from([len(new), 0, 1, 4]))] = new
    return bytes(data)
