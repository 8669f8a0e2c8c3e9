"""The analysis of games, and the weaknesses that it finds in scripted players."""

import json
from functools import cache

import pytest

from tests.play.training.players import EVEN, NATURAL, file_games, script, timed
from tests.support.terminal import TtySweeper
from tests.support.xsweeper import start
from xpygames.apps.tools import _make_parser
from xpygames.play import background
from xpygames.play.coach.review import hesitations
from xpygames.play.sweeping import SweepSession
from xpygames.play.training.analysis import Analysis, analyse_game
from xpygames.play.training.skills import skills_of
from xpygames.play.training.study import Moment, Study
from xpygames.rules.board import Board
from xpygames.rules.crossing import CrossingRules
from xpygames.rules.grid import Grid
from xpygames.rules.replay import Move, Replay
from xpygames.rules.sweep import Rules
from xpygames.solvers.search import finish
from xpygames.store import database

# Opening the bottom row shows a 1-2-1 under cells 3 to 5, of which 4 is safe.
WALL = Board(Grid(4, 3), frozenset({3, 5}))


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".local/share"))
    yield
    background.wait()


@cache
def games(**habits):
    return [script(seed, "expert", **habits) for seed in range(30)]


def replays(played, thinking, **details):
    return [timed(each, thinking, seed, **details) for seed, each in enumerate(played)]


def skills(found):
    return skills_of([(finish(analyse_game(each)), each.milliseconds) for each in found])


def on_wall(*moves):
    log = tuple(Move(*each) for each in ((0, "open", 10), *moves))
    return Replay(WALL, Rules(), log, log[-1].milliseconds, False)


def events(replay):
    return [(e.kind, e.event, e.milliseconds) for e in finish(analyse_game(replay)).encounters]


def command(capfd, *words):
    arguments = _make_parser(list(words)).parse_args(words)
    assert arguments.run(arguments) == 0
    return capfd.readouterr().out


@pytest.mark.parametrize(
    ("habits", "thinking", "travel", "weak"),
    [
        ({}, EVEN, 0, []),
        ({}, EVEN, 600, []),
        ({}, NATURAL, 150, []),
        ({"slips": 0.01}, NATURAL, 150, []),
        ({}, NATURAL | {"1-2": 1800}, 150, ["1-2"]),
        ({}, EVEN | {"1-2": 1200, "1-1": 1600}, 150, ["1-1", "1-2"]),
        ({"blind": "1-2-1"}, NATURAL, 150, ["1-2-1"]),
    ],
)
def test_a_planted_weakness_is_named_and_no_other(habits, thinking, travel, weak):
    found = skills(replays(games(**habits), thinking, travel=travel))
    assert found.is_enough and [each.kind for each in found.weak] == weak


def test_a_few_games_name_nothing():
    found = skills(replays(games()[:9], EVEN | {"1-1": 9000}))
    assert (found.is_enough, found.weak, found.kinds[1].is_slow) == (False, [], True)


def test_the_trend_follows_the_newer_games():
    found = skills(replays(games()[:15], EVEN | {"1-1": 1500}) + replays(games()[15:], EVEN))
    assert [each.trend for each in found.kinds[:2]] == ["steady", "faster"]


def test_a_pattern_counts_once_whether_it_is_flagged_or_not():
    flags = on_wall((900, "mark", 3), (1000, "mark", 5), (1100, "chord", 7))
    idle = on_wall((300, "chord", 7), (900, "open", 4))
    assert events(flags) == events(idle) == [("1-2-1", "found", 900)]


def test_a_proven_mine_is_a_blunder_and_a_machine_shows_nothing():
    assert events(on_wall((500, "open", 3))) == [("1-2-1", "fatalBlunder", 500)]
    assert events(on_wall((5, "open", 4))) == []


def test_a_crossing_counts_neither_hinted_steps_nor_known_ground():
    log = [(100, "hint", 1), (200, "step", 1), (300, "step", 0), (700, "step", 4), (900, "step", 2)]
    moves = tuple(Move(*each) for each in log)
    replay = Replay(Board(Grid(4, 4), frozenset({10})), CrossingRules(), moves, 900, False)
    assert events(replay) == [("one", "found", 500), ("one", "found", 200)]


def test_games_are_analysed_once_and_give_their_moments():
    file_games([on_wall((500, "open", 5))])
    file_games([on_wall((500, "open", 5))], help="bot")
    study = Study("xsweeper")
    assert list(study.waiting) == [1]
    finish(study.catch_up())
    background.wait()
    again = Study("xsweeper")
    assert (again.waiting, list(again.moments())) == ({}, [Moment(1, 1, "1-2-1", "death")])
    database.write(lambda db: db.execute("UPDATE analyses SET data = 'odd'"))
    assert list(Study("xsweeper").waiting) == [1]


def test_an_analysis_survives_packing():
    analysis = finish(analyse_game(timed(games(blind="1-2-1")[0], NATURAL)))
    assert analysis.encounters and Analysis.unpack(analysis.pack()) == analysis


def test_the_review_of_a_win_has_its_hesitations(capfd):
    quick = [(4000 + 100 * n, "open", cell) for n, cell in enumerate((4, 0, 1, 2))]
    win = on_wall(*quick)
    [wait] = finish(hesitations(win, SweepSession.scene))
    assert (*wait[:3], wait.safe_move.cell) == (1, 4000, "1-2-1", 4)
    assert finish(hesitations(on_wall(*quick[:3]), SweepSession.scene)) == []
    file_games([win])
    assert "4.00 s before move 2. Proof: 1-2-1." in command(capfd, "review", "history:1")


def test_the_command(capfd):
    assert "Too few games" in command(capfd, "skills")
    file_games(replays(games(), NATURAL | {"1-2": 1800}))
    found = json.loads(command(capfd, "skills", "-json"))
    assert (found["game"], found["weakest"]) == ("xsweeper", ["1-2"])
    assert not Study("xsweeper").waiting
    assert "1-2: slow" in command(capfd, "skills", "-game", "ttysweeper").splitlines()[-1]


def test_the_page_fills_in_and_takes_the_room_of_the_plot(desktop):
    file_games(replays(games(), NATURAL | {"1-2": 1800}))
    game = start(desktop)
    game.click("time", "F6")
    dialog = game.dialog("bestTimes")
    button, listed = dialog.box("ok"), dialog.box("label")
    dialog.click("skills")
    desktop.wait_for(lambda: any("1-2: slow" in row for row in dialog.rows()))
    assert dialog.box("ok") == button and dialog.box("label")[3] > listed[3]


def test_the_jumps_of_a_replay_stop_at_a_hesitation(desktop):
    file_games([on_wall(*((4000 + 100 * n, "open", cell) for n, cell in enumerate((4, 0, 1, 2))))])
    game = start(desktop, "-replay", "history:1")
    game.click("time", "End")
    game.press("bracketleft")
    game.wait_for_status("4.0 s")
    assert "1-2-1" in game.status


def test_the_page_in_the_terminal(tmp_path):
    file_games([on_wall((500, "open", 5))])
    with TtySweeper(tmp_path, "-level", "beginner", XDG_DATA_HOME=None) as game:
        game.expect("10 mines")
        game.send("H\t\t\t\t")
        game.expect(r"1-2-1 +1 +1 +0")
        game.send("q")
        game.quit()
