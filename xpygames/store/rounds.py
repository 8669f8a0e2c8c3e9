"""The last rounds of xsupermine."""

from typing import Any, NamedTuple

from xpygames.store.documents import Document, field, whole_number

KEPT = 5

_WINNERS = ("computer", "player")


class Result(NamedTuple):
    mines: int
    attempts: int
    seconds: int
    """How long the round took."""
    is_won: bool


def _parse_result(entry: Any) -> Result:
    mines, attempts, seconds = (whole_number(entry, name) for name in Result._fields[:3])
    winner = field(entry, "winner", str)
    if winner not in _WINNERS:
        raise ValueError('"winner" must be "player" or "computer"')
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
