"""Drills without a window: their positions, their order, and the game that waits."""

from datetime import datetime, timedelta

import pytest

from tests.support.drillcheck import Check
from xpygames.play import background
from xpygames.play.coach.risks import position_of
from xpygames.play.crossing import CrossingSession
from xpygames.play.sweeping import SweepSession
from xpygames.play.training.drillmoments import OwnMove
from xpygames.play.training.drillplan import due_again, plan
from xpygames.play.training.drills import cut_down, fresh_drill, mirrored
from xpygames.play.training.study import Moment
from xpygames.rules.chance import Chance
from xpygames.rules.grades import PROOF_KINDS
from xpygames.rules.sweep import LEVELS, Rules, Sweep
from xpygames.solvers.explaining.kinds import Knowledge
from xpygames.solvers.position import Position
from xpygames.solvers.search import finish
from xpygames.store.training import Answer, answers

NOW = datetime(2026, 5, 30, 12)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    yield
    background.wait()


def given(is_right, days_ago=0, kind="1-1", key="key"):
    return Answer(f"{NOW - timedelta(days_ago):%F %T}", "xmines", kind, key, is_right, 900, "set")


@pytest.mark.parametrize("kind", PROOF_KINDS)
def test_the_checker_confirms_fresh_and_mirrored_drills(kind):
    chance = Chance(5)
    for _ in range(3):
        drill = finish(fresh_drill(kind, chance))
        again = finish(mirrored(kind, drill.key, chance))
        assert again.key == drill.key and again.mines != drill.mines
        for each in (drill, again):
            assert (Check(each).kind(), Check(each).safe()) == (kind, each.safe)
            assert each.reason.cell in each.safe and each.flags <= each.mines


def test_a_stored_key_that_is_no_drill_is_passed_over():
    for key in ("", "x" * 63, "." * 63, "*" * 63):
        assert finish(mirrored("1-1", key, Chance(1))) is None


def hard_moves(seed):
    game = Sweep(LEVELS["expert"], Rules("opening"), Chance(seed))
    game.open(game.grid.centre)
    while moves := [f for f in Knowledge(Position.seen(game)).findings() if not f.is_mine]:
        if moves[0].kind != "one":
            opened = set(filter(game.is_open, range(game.grid.size)))
            yield OwnMove(game.board, opened, moves[0].cell, moves[0].kind)
        for move in moves:
            if move.kind == moves[0].kind:
                game.open(move.cell)


def test_moves_of_expert_games_are_cut_down_to_their_kind():
    moves = [move for seed in range(4) for move in hard_moves(seed) if move.kind != "total"]
    cut = [(move, finish(cut_down(*move, Chance(1)))) for move in moves]
    made = [(move, drill) for move, drill in cut if drill]
    assert len(made) >= 0.7 * len(moves) >= 7
    assert [Check(drill).kind() for _, drill in made] == [move.kind for move, _ in made]


@pytest.mark.parametrize(("rights", "days"), [(1, 1), (2, 3), (3, 7), (4, 21)])
def test_a_miss_comes_back_at_growing_intervals(rights, days):
    def is_due(days_ago, *more):
        return bool(due_again([given(False, 99), *[given(True, days_ago)] * rights, *more], NOW))

    assert (is_due(days - 1), is_due(days)) == (False, True)
    assert is_due(0, given(False))
    assert not is_due(90, *[given(True, 90)] * (5 - rights))


def test_a_new_player_gets_a_course_that_goes_on_where_it_was_passed():
    def kinds(earlier):
        return [task.kind for task in plan("", earlier, [], [], NOW, Chance(1))]

    assert kinds([]) == [kind for kind in PROOF_KINDS[:4] for _ in range(5)]
    passed = [given(True, kind=kind) for kind in kinds([])]
    assert kinds(passed) == [kind for kind in PROOF_KINDS[4:] for _ in range(5)]


def test_a_mixed_set_has_misses_own_moves_and_the_weakest_kinds():
    own = [Moment(1, place, "pair", "death") for place in range(30)]
    tasks = plan("", [given(False)], own, ["1-2", "many"], NOW, Chance(1))
    assert sorted((task.origin, task.kind) for task in tasks) == [
        ("again", "1-1"),
        *[("mixed", "1-2")] * 6,
        *[("mixed", "many")] * 5,
        *[("own", "pair")] * 8,
    ]


class Player:
    def __init__(self):
        self.time = 0
        level, rules = LEVELS["expert"], Rules("opening")
        self.session = SweepSession(level, rules, 1, lambda grid: "", lambda: self.time)

    def think(self, seconds):
        while self.session.coach.is_busy:
            self.session.work()
        self.time += seconds

    def do_set(self, seconds, misses=()):
        self.session.start_drills("one")
        drills, keys = self.session.drills, []
        for count in range(20):
            self.think(seconds)
            keys.append(drills.drill.key)
            if count in misses:
                drills.give_up()
                self.think(60)  # reading the proof takes no drill's time
                drills.go_on()
            else:
                drills.answer(min(drills.drill.safe))
        return drills, keys


def test_a_set_ends_with_its_result_beside_the_earlier_ones():
    player = Player()
    drills, keys = player.do_set(3, misses=(2, 19))
    assert keys[6] == keys[2] and len(set(keys)) == 19
    assert (drills.title(), drills.stars) == ("Set done: 18 of 20 right (90%)", 2)
    drills, later_keys = player.do_set(2)
    assert keys[19] in later_keys and keys[2] not in later_keys
    assert drills.note() == [
        "Median time 2.0 s. Your best set so far!",
        "Before, the latest first: 18 right at 3.0 s.",
        "Not one miss!",
    ]
    player.session.close()
    assert len(answers("xsweeper")) == 40


def test_a_safe_cell_without_a_proof_is_a_miss():
    player = Player()
    player.session.start_drills("1-1")
    player.think(1)
    drills, drill = player.session.drills, player.session.drills.drill
    for cell in (*drill.opened, *drill.flags, None):
        drills.answer(cell)
    assert not drills.answers
    drills.answer(min(set(range(63)) - drill.opened - drill.mines - drill.safe))
    assert "not proven" in drills.note()[0] and drills.miss.proof.cell in drill.safe


@pytest.mark.parametrize("was_paused", [False, True])
def test_the_game_waits_as_it_was(was_paused):
    player = Player()
    session = player.session
    session.play("open", 100)
    player.think(5)
    session.pause(was_paused)
    before = session.current, bytes(session.game.shown), session.fairness.help
    player.do_set(1, misses=[0])
    session.play("open", 0)
    session.leave_drills()
    assert (session.current, bytes(session.game.shown), session.fairness.help) == before
    player.think(2)
    assert (session.is_paused, session.milliseconds) == (was_paused, 5000 if was_paused else 7000)
    session.close()


def die_beside_a_pattern(player, seed):
    """Play by single numbers, and guess at a mine once a pair is needed. Return the pair's kind."""
    session = player.session
    session._chance = Chance(seed)
    session.new_game()
    is_crossing = isinstance(session, CrossingSession)
    move, game = "step" if is_crossing else "open", session.game
    session.play(move, 1 if is_crossing else game.grid.centre)
    while not game.outcome:
        found = list(Knowledge(position_of(session.scene(game))).findings())
        safe = [each for each in found if not each.is_mine]
        player.time += 1
        if safe and safe[0].kind == "one":
            for each in (each for each in safe if each.kind == "one"):
                player.time += 1
                session.play(move, each.cell)
            continue
        unproven = game.board.mines - {each.cell for each in found}
        session.play(move, next(m for m in sorted(unproven) if game.cells_at_risk(move, m)))
        session.settle()
        return safe[0].kind if safe else None


@pytest.mark.parametrize("program", ["xmines", "xsweeper"])
def test_the_players_own_deaths_come_as_drills(program):
    player = Player()
    make, rule = (
        (CrossingSession, False) if program == "xmines" else (SweepSession, Rules("opening"))
    )
    session = make(LEVELS["expert"], rule, None, lambda grid: "", lambda: player.time)
    player.session, session._drill_chance = session, Chance(1)
    fatal = [kind for seed in range(6) if (kind := die_beside_a_pattern(player, seed))]
    session.start_drills()
    own = []
    for _ in range(20):
        player.think(1)
        drill = session.drills.drill
        own += [Check(drill).kind()] * ("game of yours" in session.drills.title())
        session.drills.answer(min(drill.safe))
    patterns = [kind for kind in own if kind != "one"]  # the others are hesitations
    assert len(patterns) >= 2 and set(patterns) <= set(fatal)
    session.close()
