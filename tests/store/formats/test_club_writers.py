"""Club games as replays, and replays as EVF and RAWVF."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.clubs import BOARD, BUILDERS, EVENTS, avf, evf, rawvf, refereed
from tests.support.mutation import examples
from xpygames import __version__
from xpygames.play.stats.statistics import Statistics
from xpygames.play.stored import read_replay
from xpygames.rules.board import Board
from xpygames.rules.clicks import replay_of
from xpygames.rules.grid import Grid
from xpygames.rules.mouse import MouseEvent, Track
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Rules
from xpygames.store import StoreError
from xpygames.store.formats import clubs
from xpygames.store.formats.replayformat import SWEEPER_FORMAT

MOVES = (Move(0, "open", 0), Move(300, "mark", 2), Move(1400, "open", 9), Move(1900, "chord", 1))
OURS = Replay(BOARD, Rules(), MOVES, 1900, False, track=Track(EVENTS))


def figures(replay):
    return pytest.approx(Statistics(replay).as_json(), abs=0.001)


@pytest.mark.parametrize("name", BUILDERS)
def test_each_format_plays_and_converts(tmp_path, name):
    source = tmp_path / name
    source.write_bytes(BUILDERS[name]())
    assert read_replay(str(source)).moves == MOVES
    for target in (str(tmp_path / "out.evf"), str(tmp_path / "out.rawvf")):
        clubs.convert(str(source), target)
        game = clubs.read_game(target)
        assert (game.board, game.track.events, game.player) == (BOARD, EVENTS, "Zoë")
        assert not game.is_official


@pytest.mark.parametrize("name", [name for name in BUILDERS if name != "a.RAWVF"])
def test_a_file_that_is_cut_short_is_never_another_game(tmp_path, name):
    data, path = BUILDERS[name](), tmp_path / name
    for length in range(len(data)):
        path.write_bytes(data[:length])
        with suppress(StoreError):
            assert read_replay(str(path)).moves == MOVES, length


@pytest.mark.parametrize("mode", ["Classic NG", "Classic", "Kaboom"])
def test_a_converted_rawvf_keeps_its_mode(tmp_path, mode):
    (source := tmp_path / "a.rawvf").write_bytes(f"Mode: {mode}\n".encode() + rawvf())
    clubs.convert(str(source), str(target := tmp_path / "b.rawvf"))
    assert f"\nMode: {mode}\n" in target.read_text()
    assert read_replay(str(target)).rules.no_guess == (mode == "Classic NG")


def test_a_converted_evf_tells_its_origin(tmp_path):
    (source := tmp_path / "a.avf").write_bytes(avf("扫雷".encode("gb18030")))
    clubs.convert(str(source), str(target := tmp_path / "b.evf"))
    data = target.read_bytes()
    assert data[1] & 8
    assert f"Minesweeper Arbiter\0xpygames {__version__}\0gb18030\0扫雷\0".encode() in data
    clubs.write_replay(str(target), OURS)
    assert not target.read_bytes()[1] & 8


def test_a_file_longer_than_any_game_is_refused_but_a_stored_one_opens(tmp_path):
    long = OURS._replace(moves=(Move(0, "mark", 2),) * (100_001 + BOARD.grid.size))
    (path := tmp_path / "long.json").write_bytes(SWEEPER_FORMAT.encode(long))
    with pytest.raises(StoreError, match="a replay holds at most 100,0"):
        read_replay(str(path))
    assert SWEEPER_FORMAT.read(str(path)).moves == long.moves


def test_a_win_must_be_borne_out(tmp_path):
    (path := tmp_path / "a.evf").write_bytes(evf(4, events=EVENTS[:-1]))
    with pytest.raises(StoreError, match="should be a win, but its events do not"):
        read_replay(str(path))
    path.write_bytes(evf(4))
    with pytest.raises(StoreError, match="a replay of minesweeper, for xsweeper"):
        read_replay(str(path), "xmines")


STANDINGS = [
    ({}, (True, True, 0), "Classic"),
    ({"track": Track(EVENTS[:5])}, (False, True, 0), "Classic"),
    ({"moves": MOVES[:3], "track": Track(EVENTS[:8])}, (False, True, 0), "Classic"),
    ({"track": None}, (False, False, 0), "Cheat"),
    ({"was_paused": True}, (False, False, 0), "Cheat"),
    ({"is_recovered": True}, (False, False, 0), "Cheat"),
    ({"is_helped": True, "help": "hint"}, (False, False, 2), "Cheat"),
    ({"is_helped": True, "help": "seed"}, (False, False, 1), "UPK"),
    ({"rules": Rules(safe_chord=True)}, (False, False, 2), "Cheat"),
    ({"rules": Rules("opening")}, (False, True, 4), "Lucky"),
    ({"rules": Rules(no_guess=True)}, (False, True, 5), "Lucky"),
]


def test_only_a_fair_standard_win_is_official(tmp_path):
    paths = [str(tmp_path / f"{number}.evf") for number in range(len(STANDINGS))]
    text, again = tmp_path / "a.rawvf", str(tmp_path / "again.evf")
    for path, (changes, marks, mode) in zip(paths, STANDINGS, strict=True):
        clubs.write_replay(path, OURS._replace(**changes))
        clubs.convert(path, str(text))
        assert f"\nMode: {mode}\n" in text.read_text()
        for source in (path, str(text)):  # no way round makes a game better than it was
            clubs.write_replay(again, read_replay(source))
            game = clubs.read_game(again)
            assert (game.is_official, game.is_fair) == (False, marks[1])
    found = [tuple(marks.values()) for _, marks in refereed(*paths)]
    assert found == [marks for _, marks, _ in STANDINGS]


def test_a_pause_is_stored():
    text = SWEEPER_FORMAT.encode(OURS._replace(was_paused=True)).decode()
    assert SWEEPER_FORMAT.decode(text, "a.json").was_paused


def random_game(random):
    """Clicks of every kind, also outside the field, with stray presses and long waits."""
    grid, size = Grid(random.randint(4, 9), random.randint(4, 9)), random.choice((16, 24))
    board = Board(grid, frozenset(random.sample(range(grid.size), random.randint(2, 8))))
    gestures = ["lc lr"] * 5 + ["rc rr"] * 3 + ["mv", "mc mr", "sc lr", "mt", "rr", "lr"]
    gestures += ["lc rc lr rr", "rc lc rr lr", "rc cc lr rr", "rc lc lr lc lr rr"]
    events, time = [], 0
    for _ in range(random.randint(20, 120)):
        row, column = random.randint(-1, grid.rows), random.randint(-1, grid.columns)
        is_mine = grid.cell_at(row, column) in board.mines and random.random() < 0.95
        for kind in ("rc rr" if is_mine else random.choice(gestures)).split():
            time += random.choice((0, 7, 255, 256, 70_000))
            x, y = (each * size + random.randrange(size) for each in (column, row))
            events.append(MouseEvent(time, kind, x, y))
    return replay_of(board, Track(tuple(events), size), random.random() < 0.3)


def test_ms_toollib_finds_our_figures(tmp_path):
    random = Random(1)
    games = [game for _ in range(200) if (game := random_game(random)).end().outcome]
    assert len(games) > 50
    paths = [str(tmp_path / f"{number}.evf") for number in range(len(games))]
    for path, game in zip(paths, games, strict=True):
        clubs.write_replay(path, game)
    for path, game, (theirs, _) in zip(paths, games, refereed(*paths), strict=True):
        assert theirs == figures(game), path
        assert Statistics(read_replay(path)).as_json() == figures(game), path


@pytest.mark.parametrize("name", BUILDERS)
@examples(25)
@given(st.integers(0, 400), st.binary(min_size=1, max_size=2))
def test_whatever_is_read_can_be_written_and_read_again(scratch, name, at, new):
    data = bytearray(BUILDERS[name]())
    data[at % len(data) : at % len(data) + len(new)] = new
    (source := scratch.with_name(name)).write_bytes(data)
    for target in (f"{scratch}.evf", f"{scratch}.rawvf"):
        try:
            clubs.convert(str(source), target)
        except StoreError:
            return
        assert read_replay(target).end().outcome == read_replay(str(source)).end().outcome


def test_a_name_cannot_add_a_line_or_a_field(tmp_path):
    (source := tmp_path / "a.evf").write_bytes(evf(4, name=b"Al\nBoard:\r*"))
    clubs.convert(str(source), target := str(tmp_path / "a.rawvf"))
    assert clubs.read_game(target).player == "Al Board: *"
    (source := tmp_path / "b.rawvf").write_bytes(rawvf(name=b"A\0l"))
    clubs.convert(str(source), target := str(tmp_path / "b.evf"))
    assert clubs.read_game(target).player == "A l"


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("a.avf", {}, "must end in .evf or .rawvf"),
        ("a.evf", {"moves": ()}, "has no moves"),
        ("a.evf", {"milliseconds": 2**32}, "more than 49 days"),
        ("a.evf", {"board": Board(Grid(2, 256), frozenset({7}))}, "at most 255 columns"),
    ],
)
def test_what_cannot_be_written(tmp_path, name, changes, cause):
    with pytest.raises(StoreError, match=cause):
        clubs.write_replay(str(tmp_path / name), OURS._replace(**changes))
    assert not (tmp_path / name).exists()
