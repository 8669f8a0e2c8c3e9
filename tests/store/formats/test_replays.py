import base64
import json
import random
import struct
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.history import add, entry
from tests.support.store import boards, game
from xpygames.rules.board import Board
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import FIRST_CLICKS, MOVE_KINDS, Rules
from xpygames.store import history, historyreplays
from xpygames.store.files import StoreError
from xpygames.store.formats.replayformat import SWEEPER_FORMAT
from xpygames.store.formats.replays import read_replay_file

SAMPLE = (Path(__file__).parents[1] / "samples/v1/sweeper/last.json").read_bytes()


@st.composite
def games(draw):
    board = draw(boards())
    *times, end = sorted(draw(st.lists(st.integers(0, 10**12), min_size=1)))
    cells, kinds = st.integers(0, board.grid.size - 1), st.sampled_from(MOVE_KINDS)
    moves = tuple(Move(time, draw(kinds), draw(cells)) for time in times)
    rules = Rules(draw(st.sampled_from(FIRST_CLICKS)), *(draw(st.booleans()) for _ in range(3)))
    return Replay(board, rules, moves, end, draw(st.booleans()))


def packed(data):
    return base64.b64encode(zlib.compress(data)).decode()


def one_move(*numbers):
    return {"move_count": 1, "moves": packed(struct.pack("<QIB", *numbers))}


def through_the_history(replay):
    [number] = add(entry(), replay=replay)
    return historyreplays.replay_of(history.entry(number))


@given(games())
def test_a_replay_comes_back(replay):
    assert through_the_history(replay) == replay


def test_the_largest_field_is_compact():
    cells = random.Random(1).sample(range(10**6), 210_000)
    moves = tuple(Move(300 * n, "open", cell) for n, cell in enumerate(cells[:10_000]))
    replay = game(10**7, board=Board(Grid(1000, 1000), frozenset(cells[10_000:])), moves=moves)
    assert through_the_history(replay) == replay
    assert len(SWEEPER_FORMAT.encode(replay)) < 200_000


def test_a_clock_that_slipped_back_is_still_readable():
    slipped = game(8, moves=(Move(9, "open", 1), Move(8, "open", 2)))
    assert through_the_history(slipped) == game(9, moves=(Move(9, "open", 1), Move(9, "open", 2)))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rows": 1001}, '"rows" must be from 2 to 1000'),
        ({"mines": 12}, '"mines" must be from 0 to 11'),
        ({"mines": 2}, "has 3 mines, not 2"),
        ({"mines": True}, '"mines" must be of type int'),
        ({"first_click": "x"}, '"first_click" must be one of'),
        ({"board": packed(b"\3\x80")}, "a mine is outside"),
        ({"board": packed(bytes(10**6))}, "does not unpack to 2 bytes"),
        ({"board": "AAAA"}, "cannot be unpacked"),
        ({"move_count": 10**9}, '"move_count" must be from'),
        (one_move(10**6, 0, 0), "after the end"),
        (one_move(0, 12, 0), "a move is outside"),
        (one_move(0, 0, 3), "unknown kind"),
    ],
)
def test_a_bad_replay_is_refused_and_stays_where_it_is(scratch, changes, message):
    envelope = json.loads(SAMPLE)
    envelope["data"] |= changes
    scratch.write_text(json.dumps(envelope))
    with pytest.raises(StoreError, match=message):
        read_replay_file(str(scratch))[1]
    assert scratch.exists()


@given(st.integers(0, len(SAMPLE)), st.integers(0, 3), st.binary(max_size=3))
def test_any_damage_gives_a_playable_game_or_one_line(scratch, at, cut, noise):
    scratch.write_bytes(SAMPLE[:at] + noise + SAMPLE[at + cut :])
    try:
        replay = read_replay_file(str(scratch))[1]
    except StoreError as problem:
        assert str(problem).startswith(str(scratch))
        assert str(problem).isprintable()
    else:
        assert replay.end().shown == game().end().shown


@pytest.mark.parametrize("ended", ["", "2019-03-02", "2019-03-02 23:59:01"])
def test_the_player_and_the_date_are_kept(ended):
    document = SWEEPER_FORMAT
    replay = document.decode(SAMPLE.decode(), "a")._replace(player="Zoë 王", ended=ended)
    assert document.decode(document.encode(replay).decode(), "a") == replay


@pytest.mark.parametrize(
    "ended", ["today", "2019-02-30", "20190302", "2019-03-02T10:00:00", "2019-03-02 10:00:00+01:00"]
)
def test_a_wrong_date_is_refused(ended):
    text = SAMPLE.decode().replace('"helped"', f'"ended": "{ended}", "helped"')
    with pytest.raises(StoreError, match='"ended" must be a date'):
        SWEEPER_FORMAT.decode(text, "a")
