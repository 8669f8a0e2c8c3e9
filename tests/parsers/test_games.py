"""A damaged replay, board or position is refused in one line, or works wherever it is taken."""

import base64
import json
import zlib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import strategies as st

from tests.parsers.test_fuzz import fuzz, places, with_another_member
from tests.support.clubs import BUILDERS
from tests.support.history import new_session
from tests.support.mutation import mutations
from xpygames.play import background
from xpygames.play.replay.steering import ORDERS, steer
from xpygames.play.stored import read_replay
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.replay import Move
from xpygames.solvers.position import Position
from xpygames.store.files import StoreError, clean_text
from xpygames.store.formats import boards, clubs

SAMPLES = Path(__file__).parents[1] / "store/samples/v2"


@pytest.fixture(autouse=True)
def _scratch_store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    yield
    background.wait()


def watch_and_export(path):
    """Once the file is read, only writing it may fail."""
    replay = read_replay(str(path))
    session = new_session()
    session.watch(str(path))
    assert json.dumps(session.statistics().as_json(), allow_nan=False)
    for order in ("end", *ORDERS):
        steer(session, order)
        session.work()
        assert all(text.isprintable() for text in session.replay_figures())
    for extension in clubs.WRITTEN_FORMATS:
        copy = f"{path.parent}/copy.{extension}"
        with suppress(StoreError):
            clubs.write_replay(copy, replay)
        if Path(copy).exists():
            try:
                assert read_replay(copy).board == replay.board
            except StoreError as problem:
                pytest.fail(f"we cannot read what we wrote: {problem}")
            Path(copy).unlink()


@pytest.mark.parametrize("name", BUILDERS)
def test_the_clubs_replays(tmp_path, name):
    def check(data):
        (tmp_path / name).write_bytes(data)
        watch_and_export(tmp_path / name)

    sample = BUILDERS[name]()
    fuzz(st.just(sample) | mutations(sample), check, StoreError, share=0.2)


@st.composite
def with_other_packed_bytes(draw, sample):
    """Damage inside the compressed members, which their checksums would otherwise hide."""
    envelope = json.loads(sample)
    packed = [place for place in places(envelope) if place[1] in ("board", "moves", "events")]
    holder, key = packed[draw(st.integers(0, len(packed) - 1))]
    data = bytearray(zlib.decompress(base64.b64decode(holder[key])))
    for _ in range(draw(st.integers(1, 3))):
        data[draw(st.integers(0, len(data) - 1))] = draw(st.integers(0, 12) | st.integers(0, 255))
    holder[key] = base64.b64encode(zlib.compress(data)).decode()
    return json.dumps(envelope).encode()


def test_a_replay_with_a_track(tmp_path):
    def check(data):
        (tmp_path / "game.json").write_bytes(data)
        watch_and_export(tmp_path / "game.json")

    sample = (SAMPLES / "club-rules-and-track.json").read_bytes()
    fuzz(with_another_member(sample) | with_other_packed_bytes(sample), check, StoreError)


@pytest.mark.parametrize(
    ("size", "end", "cause"), [(1, 5, "5 to 255 pixels"), (16, 2**32, "49 days")]
)
def test_no_file_is_written_that_would_be_refused(tmp_path, size, end, cause):
    replay = read_replay(str(SAMPLES / "club-rules-and-track.json"))
    track = Track((MouseEvent(0, "mv", 0, 0), MouseEvent(end, "mv", 1, 1)), size)
    late = replay._replace(track=track, moves=(Move(0, "open", 1), Move(end, "mark", 0)))
    with pytest.raises(StoreError, match=cause):
        clubs.write_replay(str(tmp_path / "a.evf"), late)


@pytest.mark.parametrize(
    "sample",
    [
        b"*...\n..*.\n...*\n# start: row 2, column 0\n",
        b'A board\r\n4x3, 3 mines\r\n"x";2;1;1\r\n1;2;x;2 // here\r\n;1;2;x\r\n',
        b"4x3n3:0,2,821\n4x3:m4b0\n",
        b"0x04 0x03 00 03\n00 00, 02 01, 03 02 # hex\n",
    ],
    ids=["start", "table", "game IDs", "hexadecimal"],
)
def test_typed_boards(tmp_path, sample):
    def check(data):
        (tmp_path / "board").write_bytes(data)
        board, start, *_ = boards.read_deal(str(tmp_path / "board"))
        cells = set(range(board.grid.size))
        assert min(board.grid) >= 2 and board.mines < cells
        assert start is None or start in cells - board.mines

    fuzz(st.just(sample) | mutations(sample), check, StoreError, share=0.4)


def test_typed_positions():
    def check(data):
        position = Position.parse(clean_text(data), 1)
        assert len(position.cells) == position.grid.size and max(position.cells) <= 9

    samples = (SAMPLES / "position.mine").read_bytes(), "Title\n,,1,■\n,,1,⚑ # a\n".encode()
    fuzz(mutations(*samples), check, ValueError)
