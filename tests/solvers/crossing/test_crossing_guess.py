"""The best guess in xmines, and the player that follows it."""

from hypothesis import given

from tests.bench.crossing import by_safety
from tests.solvers.crossing.test_reference import boards
from xpygames.play.coach.risks import guess_in, position_of
from xpygames.play.coach.scene import Scene
from xpygames.rules.crossing import START, Crossing
from xpygames.solvers.budget import Budget
from xpygames.solvers.crossing.distances import distances_to_goal
from xpygames.solvers.crossing.guess import ranked_guesses
from xpygames.solvers.crossing.player import crosses
from xpygames.solvers.odds import analyse
from xpygames.solvers.position import Position
from xpygames.solvers.search import finish


@given(boards)
def test_the_distance_of_the_start_is_the_length_of_a_shortest_way(board):
    game = Crossing(*board)
    expected = {START: len(game.route)} if game.is_possible else {}
    assert finish(distances_to_goal(*board, [START])) == expected


@given(boards)
def test_the_player_guesses_only_when_forced_and_wins_unless_a_guess_kills(board):
    guessed = []

    def guess(odds):
        ranked = finish(ranked_guesses(odds))
        assert odds.frontier.keys().isdisjoint(odds.safe)
        assert sorted(ranked) == sorted(by_safety(odds))
        assert sorted(finish(ranked_guesses(odds, Budget(0)))) == sorted(ranked)
        guessed.append(ranked[0])
        return ranked[0]

    is_won = crosses(board, guess)
    assert is_won == (Crossing(*board).is_possible and board.mines.isdisjoint(guessed))


def test_a_hint_prefers_a_cell_beside_the_house_to_a_safer_one():
    grid, mines, shown, _ = Position.parse("02....\n02....\n123...\n..1...\n.221..\n......", 7)
    scene = Scene(grid, mines, shown, goal=grid.size - 1)
    odds = finish(analyse(position_of(scene)))
    cell = finish(guess_in(scene, odds))
    assert cell in grid.neighbours(scene.goal)
    assert odds.chance(cell) > odds.chance(by_safety(odds)[0]) > 0
