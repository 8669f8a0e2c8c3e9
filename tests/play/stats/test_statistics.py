"""A game's figures, against games worked out on paper and naive statements of the definitions."""

from hypothesis import example, given
from hypothesis import strategies as st

from tests.rules.test_sweep import around, boards, games, naive_flood, parse
from tests.support.mutation import examples
from xpygames.play.replay.recorder import MOST_EVENTS, Recorder
from xpygames.play.stats.statistics import Statistics
from xpygames.rules.board import deal
from xpygames.rules.chance import Chance
from xpygames.rules.clicks import replay_of
from xpygames.rules.grid import Grid
from xpygames.rules.mouse import EVENT_KINDS, MouseEvent, Track
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Rules
from xpygames.rules.tracks import club_track
from xpygames.solvers.search import finish
from xpygames.solvers.zini import zini

BOARD = parse(".......", ".......", "*..*...", ".......", ".*....*")


def track(script, cell_size=16):
    """Steps such as "lc+lr@2,3" for a row and a column, 100 ms apart."""
    events = []
    for number, step in enumerate(script.split()):
        kinds, place = step.split("@")
        y, x = (int(each) * cell_size + cell_size // 2 for each in place.split(","))
        events += [MouseEvent(5000 + 100 * number, kind, x, y) for kind in kinds.split("+")]
    return Track(tuple(events), cell_size)


def figures(script, **how):
    return Statistics(replay_of(BOARD, track(script), **how))


def clicks(script):
    found = figures(script)
    return found.left, found.right, found.double, found.effective


def test_a_lost_game_on_paper():
    script = "mv@4,4 lc+lr@0,0 rc+rr@2,0 mv@9,9 lc+lr@4,3 lc+lr@4,1 lc+lr@3,0"
    lost = Statistics(replay_of(BOARD, track(script, 24)))
    assert lost.as_json() == {
        **{"rows": 5, "columns": 7, "mines": 4, "won": False, "time_ms": 400},
        **{"bbbv": 7, "bbbv_solved": 2, "left": 3, "right": 1, "double": 0, "effective": 3},
        **{"flags": 1, "openings": 2, "islands": 1, "zini": naive_zini(BOARD)},
        "path": round(16 * (2 + 13**0.5 + 2), 3),
    }
    assert (lost.speed, lost.efficiency, lost.estimated_seconds) == (5, 0.5, 0.4 * 7 / 2)


def test_how_clicks_count():
    start = "lc+lr@0,0 "
    assert clicks(start + "rc@2,0 lc+lr+rr@1,0") == (1, 1, 1, 3)  # one and a half
    assert clicks(start + "rc+lc+lr+rr@1,0") == (1, 0, 1, 1)  # the right click is refunded
    assert clicks(start + "rc+rr@1,0") == (1, 1, 0, 1)
    assert clicks(start + "lc+lr@9,9 rc+rr@9,9 lc+rc+lr+rr@9,9") == (2, 1, 0, 1)
    assert clicks(start + "rc+rr@2,0 rc+rr@2,0 rc+rr@2,0 lc+lr@2,0") == (2, 3, 0, 2)
    assert clicks(start + "rc+rr@2,0 sc+lr@1,0 mc+mr@1,0") == (1, 1, 2, 3)
    assert clicks("rc+rr@2,0 rc+rr@2,0 pf@4,1 " + start) == (1, 1, 0, 2)


def test_a_flag_stops_an_opening_in_a_clubs_game():
    assert figures("rc+rr@0,6 lc+lr@0,0").solved == 0
    assert figures("rc+rr@0,6 lc+lr@0,0 rc+rr@0,6 lc+lr@0,6").solved == 1


def test_question_marks_can_be_switched_in_mid_game():
    thrice = "rc+rr@2,0 " * 3
    assert figures("lc+lr@0,0 " + thrice).flags == 1
    assert figures("lc+lr@0,0 " + thrice, question_marks=True).flags == 0
    assert figures("lc+lr@0,0 mt@0,0 " + thrice).flags == 0
    assert figures("lc+lr@0,0 " + thrice + "mt@0,0").flags == 1


def test_a_game_without_a_track_goes_from_centre_to_centre():
    moves = (Move(0, "open", 0), Move(10, "mark", 14), Move(20, "chord", 7))
    found = Statistics(Replay(BOARD, Rules(), moves, 30, False))
    assert (found.left, found.right, found.double, found.path) == (1, 1, 1, 48)


def naive_zini(board):
    rows, columns = board.grid
    order = [r * columns + c for c in range(columns) for r in range(rows)]
    safe = [cell for cell in order if cell not in board.mines]
    zeros = {cell for cell in safe if not around(board, cell) & board.mines}
    lone = {cell for cell in safe if cell not in zeros and not around(board, cell) & zeros}
    openings = {frozenset(naive_flood(board, zero, set())) for zero in zeros}
    opened, flags, count = set(), set(), 0

    def gain(cell):
        near = around(board, cell)
        solved = len((near | {cell}) & lone - opened)
        solved += sum(cell in each and bool(each & zeros - opened) for each in openings)
        return solved - len(near & board.mines - flags) - 1 - (cell not in opened)

    while len(opened) < len(safe):
        best = max(safe, key=gain)
        if gain(best) >= 0:
            count += 1 + (best not in opened) + len(around(board, best) & board.mines - flags)
            flags |= around(board, best) & board.mines
            targets = {best} | around(board, best) - board.mines
        else:
            count += 1
            targets = [next(c for c in safe if c not in opened and c in zeros | lone)]
        for cell in targets:
            naive_flood(board, cell, opened)
    return count


@given(boards())
def test_zini_equals_a_naive_one(board):
    assert finish(zini(board)) == naive_zini(board) <= board.three_bv()


def test_zini_comes_in_slices_even_within_one_opening():
    assert sum(1 for _ in zini(deal(Grid(200, 200), 1, Chance(1), []))) > 500


def played(board, rules, moves):
    game, log = rules.start(board), []
    for kind, cell in moves:
        if not game.outcome:
            log.append(Move(10 * len(log) if game.is_started else 0, kind, cell))
            game.play(kind, cell)
    return Replay(board, rules, tuple(log), log[-1].milliseconds, False), game


@examples(150)
@given(games())
@example((parse(".*", "*.", "..", ".."), Rules(), [("mark", 4), ("open", 6), ("mark", 4)]))
@example((parse(".*", "..", "..", ".."), Rules(), [("mark", 4), ("open", 2), ("chord", 2)]))
def test_any_game_by_any_rules_has_a_track_that_ends_it_the_same_way_for_the_clubs(game):
    replay, end = played(*game)
    ours, exported = Statistics(replay), replay_of(replay.board, club_track(replay))
    theirs = Statistics(exported)
    assert ours.three_bv == replay.board.three_bv()
    assert ours.outcome == theirs.outcome == end.outcome
    assert (ours.solved == ours.three_bv) >= (end.outcome is Outcome.WON)
    cells, club_end = range(replay.board.grid.size), exported.end()
    opened, club_opened = (set(filter(each.is_open, cells)) for each in (end, club_end))
    if end.lost_by_chord and opened & club_end.flags & around(replay.board, replay.moves[-1].cell):
        assert club_opened < opened  # there the chord's own wrong flag holds the opening back
    else:
        assert (ours.solved, opened) == (theirs.solved, club_opened)


places = st.integers(-5, 120)
steps = st.tuples(st.sampled_from([*EVENT_KINDS, *["lc", "lr", "rc", "rr"] * 3]), places, places)


@examples(150)
@given(st.lists(steps, min_size=20, max_size=120), st.booleans())
def test_any_events_make_a_replay_whose_export_has_the_same_figures(events, left_chords):
    timed = tuple(MouseEvent(7 * number, *each) for number, each in enumerate(events))
    replay = replay_of(BOARD, Track(timed, 16, left_chords))
    ours = Statistics(replay).as_json()
    theirs = Statistics(replay_of(BOARD, club_track(replay))).as_json()
    if replay.rules.question_marks:
        ours, theirs = (each | {"path": 0} for each in (ours, theirs))
    assert ours == theirs


def test_a_recording_stays_within_its_limit_and_keeps_its_clicks():
    recorder = Recorder()
    for number in range(4 * MOST_EVENTS):
        recorder.add(number * 20, "mv" if number % 100 else "lc", number % 7, 0)
    events = recorder.track.events
    assert MOST_EVENTS // 2 <= len(events) <= MOST_EVENTS
    assert sum(each.kind == "lc" for each in events) == 4 * MOST_EVENTS // 100
    for _ in range(2 * MOST_EVENTS):
        recorder.add(0, "rc", 0, 0)
    times = [each.milliseconds for each in recorder.track.events]
    assert len(times) <= MOST_EVENTS
    assert times == sorted(times)
