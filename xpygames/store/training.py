"""What the trainer keeps in the history: each game's analysis, and the answers to drills."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from xpygames.store import database


class Answer(NamedTuple):
    """One answer to a drill."""

    answered: str
    """The local date and time, as "YYYY-MM-DD HH:MM:SS"."""
    game: str
    kind: str
    """The kind of proof."""
    position: str
    """A key that is the same whenever this position comes back."""
    is_right: bool
    milliseconds: int
    drill_set: str
    """The same for all the answers of one set."""


_ANSWER = ", ".join(Answer._fields)
_ANSWER_TYPES = (str, str, str, str, int, int, str)


def add_answers(given: Iterable[Answer]) -> None:
    rows, statement = list(given), f"INSERT INTO answers ({_ANSWER}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    database.write(lambda db: db.executemany(statement, rows))


def answers(game: str) -> list[Answer]:
    """Read a game's answers, the oldest first. A row with a value of the wrong type is left out."""
    query = f"SELECT {_ANSWER} FROM answers WHERE game = ? ORDER BY answer"
    rows = database.read(lambda db: db.execute(query, [game]).fetchall())
    sound = (Answer(*row) for row in rows if tuple(map(type, row)) == _ANSWER_TYPES)
    return [each._replace(is_right=bool(each.is_right)) for each in sound]


class StudiedGame(NamedTuple):
    """A game that was played without help, and its analysis if it has one."""

    number: int
    milliseconds: int
    has_replay: bool
    analysis: bytes | None


def studied_games(game: str, method: int, most: int) -> list[StudiedGame]:
    """List the games that have a replay or an analysis by this method, the newest first."""
    query = """SELECT number, milliseconds, number IN (SELECT number FROM replays) AS has_replay,
        (SELECT CAST(data AS BLOB) FROM analyses WHERE number = games.number AND method = ?) AS made
        FROM games WHERE category IN (SELECT id FROM categories WHERE game = ?) AND help = ''
        AND origin != 'last' AND typeof(milliseconds) = 'integer' AND (has_replay OR made NOT NULL)
        ORDER BY ended DESC, number DESC LIMIT ?"""
    rows = database.read(lambda db: db.execute(query, [method, game, most]).fetchall())
    return [StudiedGame(*row) for row in rows]


def add_analyses(method: int, analyses: Mapping[int, bytes]) -> None:
    """Store analyses under the numbers of their games."""
    rows = [(number, method, data) for number, data in analyses.items()]
    statement = "REPLACE INTO analyses (number, method, data) VALUES (?, ?, ?)"
    database.write(lambda db: db.executemany(statement, rows))
