"""Reviews and verdicts, against brute force."""

import json
import random
from fractions import Fraction
from math import prod
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.solvers.test_odds import all_layouts, around
from tests.support.mutation import examples
from tests.support.tool import run_tool
from xpygames.apps.tools.review import _lines
from xpygames.play.coach.coach import Coach
from xpygames.play.coach.review import Gamble, review, survival
from xpygames.play.coach.risks import Judgement
from xpygames.play.coach.scene import Advice
from xpygames.play.crossing import CrossingSession
from xpygames.play.replay.steering import steer
from xpygames.play.sweeping import SweepSession
from xpygames.rules import crossing
from xpygames.rules.board import Board
from xpygames.rules.chance import Chance
from xpygames.rules.clicks import CLUB_RULES
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Level, Rules
from xpygames.solvers.budget import Budget
from xpygames.solvers.position import HIDDEN, Position
from xpygames.solvers.search import finish
from xpygames.store import StoreError
from xpygames.store.formats import clubs
from xpygames.store.formats.replayformat import SWEEPER_FORMAT
from xpygames.ui.coachfaces import coached
from xpygames.ui.field import Face
from xpygames.ui.palette import Ground

CORNER = Board(Grid(3, 4), frozenset({1, 3, 10}))


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


def replay_of(board, rules, *moves):
    moves = tuple(Move(1000 * place, *move) for place, move in enumerate(moves))
    return Replay(board, rules, moves, 1000 * len(moves), False)


def write_replay(path, replay):
    if clubs.format_of(path):
        clubs.write_replay(path, replay)
    else:
        Path(path).write_bytes(SWEEPER_FORMAT.encode(replay))


def rest(session):
    while session.coach.is_busy:
        session.work()
    session.settle()
    return session.coach.advice


def check_against_brute_force(replay, scene_of, turns):
    """A turn has the position before a move, the cells that it opened, and those within reach."""
    gambles = {each.place: each for each in finish(review(replay, scene_of))}
    chances = []
    for place, (position, opened, reach) in enumerate(turns):
        layouts = all_layouts(position)

        def risk_of(cells, layouts=layouts):
            return Fraction(sum(not mines.isdisjoint(cells) for mines in layouts), len(layouts))

        risk = risk_of(opened)
        assert (place in gambles) == bool(risk)
        if not risk:
            continue
        chances.append(1 - risk)
        judgement, least = gambles[place].judgement, min(risk_of([cell]) for cell in reach)
        assert set(gambles[place].cells) == opened
        assert (judgement.risk, judgement.least_risk) == pytest.approx((risk, least))
        assert (judgement.risk == 1, judgement.kind == "needless") == (risk == 1, least == 0)
        if (
            better := [judgement.safe_move.cell]
            if least == 0
            else [judgement.best_guess] * (least < 1)
        ):
            assert better[0] in reach
            assert judgement.best_risk == pytest.approx(risk_of(better))
        if least and (risk == least or risk - least > 0.01):
            assert (judgement.kind == "forced") == (risk == least)
    assert survival(list(gambles.values())) == pytest.approx(prod(chances))
    fatal = [len(turns) - 1] * (replay.end().fatal_cell is not None)
    assert [place for place, each in gambles.items() if each.is_fatal] == fatal


@examples(150)
@given(st.integers(0, 2**32))
def test_a_sweep_with_chords_and_wrong_flags(seed):
    chance = random.Random(seed)
    grid = Grid(chance.randint(2, 3), chance.randint(3, 5))
    board = Board(grid, frozenset(chance.sample(range(grid.size), chance.randint(1, 4))))
    game, moves, turns = Rules("any").start(board), [], []
    while not game.outcome and len(moves) < 30:
        cell = chance.randrange(grid.size)
        is_flagged = chance.random() < (0.9 if cell in board.mines else 0.15)
        kind = "chord" if game.is_open(cell) else "mark" if is_flagged else "open"
        covered = {each for each in range(grid.size) if not game.is_open(each)}
        opened = {"open": {cell}, "mark": set(), "chord": around(grid, cell) & covered - game.flags}
        position = Position.seen(game)
        turns.append((position, opened[kind] if game.play(kind, cell) != () else set(), covered))
        moves.append((kind, cell))
    check_against_brute_force(replay_of(board, Rules("any"), *moves), SweepSession.scene, turns)


@examples(60)
@given(st.integers(0, 2**32))
def test_a_crossing_with_walks_and_hints(seed):
    chance, grid = random.Random(seed), Grid(4, 4)
    game = crossing.Crossing(grid, crossing.deal(grid, chance.randint(2, 5), Chance(seed)))
    moves, turns, safe = [], [], {game.goal}
    while not game.outcome and len(moves) < 20:
        seen = set(game.visited)
        reach = set().union(*(around(grid, cell) for cell in seen)) - seen
        cells = bytes(game.mines_near(c) if c in seen else HIDDEN for c in range(grid.size))
        position = Position(grid, len(game.mines), cells, frozenset(safe - seen))
        kind, cell = chance.choice(["step"] * 6 + ["walk", "hint"]), chance.choice(sorted(reach))
        if kind == "hint":
            cell = game.choose_hint() or game.man
            safe.add(cell)
        game.play(kind, cell)
        turns.append((position, {cell} if kind == "step" else set(), reach))
        moves.append((kind, cell))
    replay = replay_of(game.board, game.setup, *moves)
    check_against_brute_force(replay, CrossingSession.scene, turns)


@pytest.mark.parametrize(
    ("rules", "places"),
    [
        (Rules("any"), [0, 2]),
        (Rules("safe"), [2]),
        (CLUB_RULES, [2]),
        (Rules("safe", safe_chord=True), []),
    ],
)
def test_what_the_rules_keep_safe_is_no_risk(rules, places):
    replay = replay_of(CORNER, rules, ("open", 0), ("mark", 1), ("chord", 0))
    assert [each.place for each in finish(review(replay, SweepSession.scene))] == places


def test_a_position_that_is_too_hard_gets_no_verdict_but_easy_proofs_hold(monkeypatch):
    def give_up(position):
        Budget(0).spend(1)

    for module in ("review", "risks"):
        monkeypatch.setattr(f"xpygames.play.coach.{module}.analyse", give_up)
    board = Board(Grid(1, 7), frozenset({1, 6}))
    replay = replay_of(board, Rules(), ("open", 0), ("open", 2), ("open", 3))
    (gamble,) = finish(review(replay, SweepSession.scene))
    assert (gamble.place, gamble.judgement.risk, gamble.judgement.kind) == (1, None, "unknown")


def test_a_reckless_guess_is_not_called_forced():
    session = SweepSession(Level(Grid(16, 30), 170), Rules(), 5, lambda grid: "")
    for row in (3, 2):
        session.play("open", row * 30 + 7)
    advice = rest(session)
    assert advice.text == "That had 88% risk; the best guess, as shown, had 35%."
    assert (advice.kind, advice.cell in around(session.game.grid, 97)) == ("guess", False)


def test_the_best_guess_is_pointed_at_even_if_it_turned_out_a_mine():
    coach = Coach(lambda: None)
    coach.say(Advice("", "", 3, "guess"))
    assert coached(Face(Ground.OPEN, ("mine",)), 3, coach) == Face(Ground.POINTED, ("mine",))


def test_a_fatal_chord_is_judged_with_all_its_cells():
    session = SweepSession(Level(Grid(2, 2), 1), Rules(), None, lambda grid: "")
    session.play_board(Board(Grid(2, 2), frozenset({1})))
    for move in (("open", 0), ("mark", 3), ("chord", 0)):
        session.play(*move)
    assert rest(session).brief == "Risk 67%; best guess 33%."


def test_jumps_go_both_ways_and_other_steering_calls_one_off(tmp_path):
    path = str(tmp_path / "game.json")
    write_replay(path, replay_of(CORNER, Rules("any"), ("open", 0), ("mark", 1), ("chord", 0)))
    session = SweepSession(Level(Grid(2, 2), 1), Rules(), None, lambda grid: "")
    session.watch(path)
    steer(session, "next-guess")
    steer(session, "forward")
    assert (rest(session), session.playback.place) == (None, 1)
    for order, place, tried, brief in (
        ("next-guess", 2, {4, 5}, "Guess 2 of 2. Risk 67%; best guess 25%."),
        ("next-guess", 2, set(), "2 guesses. Survival: 25%."),
        ("previous-guess", 0, {0}, "Guess 1 of 2. Forced guess: 25%."),
        ("next-guess", 2, {4, 5}, "Guess 2 of 2. Risk 67%; best guess 25%."),
    ):
        steer(session, order)
        advice = rest(session)
        assert (session.playback.place, advice.tried, advice.brief) == (place, tried, brief)


def test_a_safe_cell_of_a_risky_chord_shows_as_safe(tmp_path):
    board, path = Board(Grid(3, 4), frozenset({4, 7, 11})), str(tmp_path / "game.json")
    moves = ("open", 0), ("open", 1), ("mark", 4), ("chord", 1)
    write_replay(path, replay_of(board, Rules(), *moves))
    session = SweepSession(Level(Grid(2, 2), 1), Rules(), None, lambda grid: "")
    session.watch(path)
    steer(session, "end")
    steer(session, "previous-guess")
    advice = rest(session)
    assert (advice.kind, advice.cell, advice.tried) == ("safe", 2, {5, 6})


def command(*arguments):
    done = run_tool("review", *arguments)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("name", ["game.json", "game.evf"])
def test_the_command_prints_ours_and_the_clubs(tmp_path, name):
    replay = replay_of(CORNER, Rules(), ("open", 0), ("mark", 1), ("chord", 0), ("open", 3))
    write_replay(path := str(tmp_path / name), replay)
    status, text, _ = command(path)
    assert (status, "Move 3, 2.00 s: chord at row 0, column 0. Risk: 66.7%." in text) == (0, True)
    assert "It lost the game.\n  Needless: " in text
    found = json.loads(command(path, "-json")[1])["unproven"]
    assert [(each["move"], each["fatal"]) for each in found] == [(3, False), (4, True)]
    assert found[0]["opened"] == [[1, 0], [1, 1]]


def first_game_in(folder):
    """Export the replay of the history's first game. Returns its path."""
    (folder / "first.json").write_text(tool("history", "-replay", "1"))
    return folder / "first.json"


def test_the_command_reads_a_crossing_and_names_a_bad_file(tmp_path):
    session = CrossingSession(Level(Grid(3, 3), 0), False, None, lambda grid: "")
    session.walk()
    rest(session)
    assert command(first_game_in(tmp_path))[1].endswith("was proven safe.\n")
    (tmp_path / "bad").write_text("nonsense")
    status, text, error = command(tmp_path / "bad")
    assert (status, text, error.count("\n"), f"{tmp_path}/bad" in error) == (1, "", 1, True)


@pytest.mark.parametrize(("flag", "numbers"), [(9, 1), (8, 2)])
def test_a_flag_on_the_right_mine_shortens_the_missed_proof(flag, numbers):
    board = Board(Grid(4, 5), frozenset({3, 8, 9}))
    replay = replay_of(board, Rules(), ("open", 19), ("mark", flag), ("open", 3))
    last = finish(review(replay, SweepSession.scene))[-1]
    assert len(last.judgement.safe_move.numbers) == numbers


def on_a_board_with_a_start(start):
    session = SweepSession(Level(Grid(2, 2), 1), Rules(), None, lambda grid: "")
    session.play_board(CORNER, start)
    return session


def test_a_boards_start_is_no_guess_and_outlasts_a_quit_and_a_replay(tmp_path):
    first = on_a_board_with_a_start(0)
    first.play("open", 0)
    first.close()
    session = on_a_board_with_a_start(None)
    session.resume()
    session.play("open", 3)
    rest(session)
    found = json.loads(command("last", "-json")[1])["unproven"]
    assert [each["move"] for each in found] == [2]
    session.watch("last")
    session.play_again()
    assert (rest(session).cell, session.start) == (0, 0)


def test_to_pass_over_a_boards_start_is_needless():
    session = on_a_board_with_a_start(8)
    session.play("open", 3)
    assert (rest(session).kind, rest(session).cell) == ("safe", 8)
    [gamble] = finish(review(session.current.replay(), session.scene))
    assert gamble.judgement.safe_move.why == "the board names it as its start"


@pytest.mark.parametrize(("start", "fault"), [(1, "the start is a mine"), (12, '"start"')])
def test_a_replay_cannot_claim_a_false_start(tmp_path, start, fault):
    path = str(tmp_path / "game.json")
    write_replay(path, replay_of(CORNER, Rules("any", given_start=start), ("open", 0)))
    assert fault in command(path)[2]


def test_playing_on_drops_the_verdict_on_the_move_that_would_have_come(tmp_path):
    path = str(tmp_path / "game.json")
    write_replay(path, replay_of(CORNER, Rules(), ("open", 0), ("open", 3)))
    session = on_a_board_with_a_start(None)
    session.watch(path)
    steer(session, "next-guess")
    assert rest(session).tried == {3}
    steer(session, "play-on")
    assert 3 in session.work() and session.coach.advice is None


def tool(*arguments, **how):
    done = run_tool(*arguments, **how)
    return done.stdout + done.stderr


def test_every_command_takes_a_replay_by_any_of_its_names(tmp_path):
    session = on_a_board_with_a_start(0)
    session.play("open", 0)
    session.play("open", 3)
    rest(session)
    path, out = first_game_in(tmp_path), tmp_path / "out.rawvf"
    answers = set()
    for source in (path, "last", "history:1", "/dev/stdin"):
        runs = (("stats", source), ("review", source), ("convert", source, out))
        answers.add((*(tool(*each, input=path.read_text()) for each in runs), out.read_text()))
        out.unlink()
    [(figures, verdicts, _, _)] = answers
    assert "ZiNi" in figures and "It lost the game." in verdicts


def test_a_file_that_is_not_this_games_replay_is_not_called_damaged(tmp_path):
    crosser = CrossingSession(Level(Grid(3, 3), 0), False, None, lambda grid: "")
    crosser.walk()
    rest(crosser)
    assert "a replay of xmines" in tool("stats", first_game_in(tmp_path))
    replay = replay_of(CORNER, Rules(), ("open", 0))
    write_replay(path := str(tmp_path / "game.json"), replay)
    with pytest.raises(StoreError, match="a replay of minesweeper, for xsweeper"):
        crosser.watch(path)
    write_replay(str(tmp_path / "game.evf"), replay)
    assert "a name that ends in .avf" in tool("review", (tmp_path / "game.evf").rename(path))


def test_our_replay_gives_its_board_and_start_and_makes_its_game_practice(tmp_path):
    first = SweepSession(Level(Grid(9, 9), 10), Rules(no_guess=True), None, lambda grid: "")
    while not first.current.is_unfinished:
        first.new_game()
        first.play("open", 30)
        rest(first)
    first.close()
    assert not first.is_helped
    write_replay(path := str(tmp_path / "game.json"), first.current.replay())
    session = on_a_board_with_a_start(None)
    session.load_board(path)
    assert (session.game.board, session.start) == (first.game.board, 30)
    session.close()
    session.resume()
    assert session.game.is_started and session.fairness.word == "replay"


def test_the_command_gives_the_least_risk_where_the_best_guess_has_more():
    replay = replay_of(CORNER, Rules("any"), ("open", 0))

    def text(least):
        gamble = Gamble(0, (0,), Judgement(0.5, None, 2, 0.5, least), False)
        return "\n".join(_lines(replay, [gamble]))

    assert "The safest cell's risk: 40.0%." in text(0.4) and "safest" not in text(0.5)
