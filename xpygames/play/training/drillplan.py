"""What a set of drills asks: what is due again, the player's own moments, and fresh positions."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import cycle, islice
from typing import NamedTuple

from xpygames.play.training.drillmoments import move_at
from xpygames.play.training.drills import Drill, cut_down, fresh_drill, mirrored
from xpygames.play.training.study import Moment
from xpygames.rules.chance import Chance
from xpygames.solvers.explaining.kinds import PROOF_KINDS
from xpygames.solvers.search import Search
from xpygames.store.training import Answer

SET_SIZE = 20

_DAYS_TO_WAIT = (0, 1, 3, 7, 21)
"""By the right answers since the last miss. After one more, a position is learnt."""
_MOST_DUE, _MOST_OWN = 6, 8
_LESSON, _PLAIN_IN_LESSON, _RIGHT_TO_PASS = 5, 2, 4


class Task(NamedTuple):
    """A drill that is still to be made."""

    kind: str
    origin: str
    """One of "again", "own", "mixed", or "lesson" for a fresh one whose kind the player is told."""
    key: str = ""
    moment: Moment | None = None
    is_plain: bool = False


def make(task: Task, chance: Chance) -> Search[tuple[Drill, str]]:
    """Make the drill, and say its origin. A fresh one stands in for one that cannot be made."""
    drill = None
    if task.key:
        drill = yield from mirrored(task.kind, task.key, chance)
    elif task.moment and (move := (yield from move_at(task.moment))):
        drill = yield from cut_down(*move, chance)
    if drill:
        return drill, task.origin
    drill = yield from fresh_drill(task.kind, chance, task.is_plain)
    return drill, "lesson" if task.origin == "lesson" else "mixed"


def due_again(answers: Sequence[Answer], now: datetime) -> list[Task]:
    """List the missed positions whose day has come, those that were missed last first."""
    missed: dict[str, tuple[Answer, int]] = {}
    for answer in answers:
        if not answer.is_right:
            missed.pop(answer.position, None)
            missed[answer.position] = answer, 0
        elif answer.position in missed:
            missed[answer.position] = answer, missed[answer.position][1] + 1
    return [
        Task(last.kind, "again", last.position)
        for last, rights in reversed(missed.values())
        if rights < len(_DAYS_TO_WAIT) and last.kind in PROOF_KINDS
        if last.answered[:10] <= str(now.date() - timedelta(_DAYS_TO_WAIT[rights]))
    ]


def kinds_to_learn(answers: Sequence[Answer]) -> list[str]:
    """List the kinds whose last few answers were not nearly all right, the easiest first."""

    def is_passed(kind: str) -> bool:
        last = [answer.is_right for answer in answers if answer.kind == kind][-_LESSON:]
        return sum(last) >= _RIGHT_TO_PASS

    return [kind for kind in PROOF_KINDS if not is_passed(kind)]


def plan(
    kind: str,
    answers: Sequence[Answer],
    own: Sequence[Moment],
    weakest: Sequence[str],
    now: datetime,
    chance: Chance,
) -> list[Task]:
    """Plan a set of one kind, or with "" of what the player needs."""
    due = [task for task in due_again(answers, now) if kind in ("", task.kind)][:_MOST_DUE]
    moments = chance.sample(own, min(len(own), _MOST_OWN))
    known = [*due, *(Task(each.kind, "own", moment=each) for each in moments)]
    room = SET_SIZE - len(known)
    course = [kind] if kind else [] if weakest else kinds_to_learn(answers)[: -(-room // _LESSON)]
    if course:
        lessons = [course[count * len(course) // room] for count in range(room)]
        tasks = [
            Task(each, "lesson", is_plain=lessons[:count].count(each) < _PLAIN_IN_LESSON)
            for count, each in enumerate(lessons)
        ]
    else:
        kinds = islice(cycle(weakest or PROOF_KINDS[1:]), room)
        tasks = chance.sample([Task(each, "mixed") for each in kinds], room)
    for task in known:
        tasks.insert(chance.below(len(tasks) + 1), task)
    return tasks
