"""What xsupermine keeps: the last rounds, and unfinished ones."""

from typing import Any, NamedTuple

from xpygames.rules.board import Board
from xpygames.rules.outcome import Outcome
from xpygames.rules.replay import Replay
from xpygames.rules.supermine import LIMITS, ROUND_MOVE_KINDS, RoundSetup
from xpygames.rules.sweep import Level
from xpygames.sentences import sentence
from xpygames.store.documents import Document, field, whole_number
from xpygames.store.replayformat import ReplayFormat
from xpygames.store.replays import Shelf

KEPT = 5

_WINNERS = ("computer", "player")


class Result(NamedTuple):
    """How a round ended."""

    mines: int
    attempts: int
    seconds: int
    """How long the round took."""
    is_won: bool


def _parse_result(entry: Any) -> Result:
    mines, attempts, seconds = (whole_number(entry, name) for name in Result._fields[:3])
    winner = field(entry, "winner", str)
    if winner not in _WINNERS:
        raise ValueError(sentence("badWinner"))
    return Result(mines, attempts, seconds, winner == "player")


def _parse(data: Any) -> list[Result]:
    return [_parse_result(entry) for entry in field(data, "rounds", list)[:KEPT]]


def _dump(results: list[Result]) -> Any:
    return {
        "rounds": [
            {"mines": mines, "attempts": attempts, "seconds": seconds, "winner": _WINNERS[is_won]}
            for mines, attempts, seconds, is_won in results
        ]
    }


_DOCUMENT = Document("rounds.json", "rounds", 1, _parse, _dump)


def last_rounds() -> list[Result]:
    """The newest first."""
    return _DOCUMENT.read() or []


def record_round(result: Result) -> None:
    _DOCUMENT.update(lambda results: [result, *(results or [])][:KEPT])


def _parse_setup(data: Any, board: Board) -> RoundSetup:
    limits = next((each for each in LIMITS.values() if each.grid == board.grid), None)
    if limits is None:
        raise ValueError(sentence("noSuchLevel"))
    super_mine = None if data["super_mine"] is None else whole_number(data, "super_mine")
    if super_mine is not None and super_mine not in board.mines:
        raise ValueError(sentence("badSuperMine"))
    return RoundSetup(super_mine, whole_number(data, "seconds", 1, limits.seconds[-1]))


class RoundBook:
    """The list of rounds, in the shape of the other games' books of records."""

    has_history = False
    shelf = Shelf(
        "supermine", ReplayFormat("round", ROUND_MOVE_KINDS, RoundSetup._asdict, _parse_setup)
    )

    def record_game(self, replay: Replay[RoundSetup], outcome: Outcome) -> bool:
        """No round is ever a record."""
        if not replay.is_helped:
            game, seconds = replay.end(), replay.milliseconds // 1000
            record_round(Result(game.mine_count, game.attempts, seconds, outcome is Outcome.WON))
        return False

    def count_abandoned(self, level: Level, rules: RoundSetup) -> None:
        """Only finished rounds are listed."""

    def best_replay(self, level: Level, rules: RoundSetup) -> None:
        """There is none."""


BOOK = RoundBook()
