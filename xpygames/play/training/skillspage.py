"""The skills as lines, for a records window or a terminal."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from textwrap import wrap
from time import monotonic

from xpygames.play import background
from xpygames.play.series import drill_name
from xpygames.play.stats.recordtables import TABLE_GAP, Line, Page
from xpygames.play.training.skills import FEWEST_GAMES, Skill, Skills
from xpygames.play.training.study import Study
from xpygames.sentences import sentence
from xpygames.solvers.explaining.kinds import kind_in_words
from xpygames.store.history import Category

NAMED = 2
"""How many weak kinds are named."""

_COLUMNS = ("proof", "met", "blunders", "guesses", "median", "trend")
_SECONDS_BETWEEN_UPDATES = 1
_WIDTH = 76


def skills_page(present: Category, gap: str) -> Page:
    background.wait()
    study = Study(present.game)
    lines = skill_lines(study.skills(), gap, len(study.waiting))
    updates = _updates(study, gap) if study.waiting else None
    return Page(lines, sentence("pickDrill"), _COLUMNS, updates=updates)


def _updates(study: Study, gap: str) -> Generator[list[Line] | None, None, None]:
    shown = monotonic()
    with closing(study.catch_up()) as work:
        for _ in work:
            if monotonic() < shown + _SECONDS_BETWEEN_UPDATES:
                yield None
            else:
                yield skill_lines(study.skills(), gap, len(study.waiting))
                shown = monotonic()
    yield skill_lines(study.skills(), gap)


def skill_lines(skills: Skills, gap: str, waiting: int = 0) -> list[Line]:
    """List the kinds and then the verdict. With TABLE_GAP the list itself shows the heads."""
    rows = [_cells_of(each) for each in skills.kinds]
    heads = []
    if gap != TABLE_GAP:
        rows.insert(0, [sentence(f"{name}Head") for name in _COLUMNS])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows = [
            [name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), trend]
            for name, *figures, trend in rows
        ]
        heads = [Line(gap.join(rows.pop(0)))]
    names = (drill_name(k.kind) * (gap == TABLE_GAP) for k in skills.kinds)  # only windows drill
    table = [Line(gap.join(row), series=name) for row, name in zip(rows, names, strict=True)]
    notes = [sentence("skillsBasis", count=skills.games)]
    notes += [sentence("skillsWaiting", count=waiting)] if waiting else _verdict(skills)
    return [*heads, *table, Line(""), *map(Line, notes)]


def _cells_of(skill: Skill) -> list[str]:
    time = "-" if skill.milliseconds is None else f"{skill.milliseconds / 1000:.2f}"
    trend = sentence(f"{skill.trend}Trend") if skill.trend else "-"
    counts = map(str, (skill.met, skill.blunders, skill.guesses))
    return [kind_in_words(skill.kind), *counts, time, trend]


def _verdict(skills: Skills) -> list[str]:
    if not skills.is_enough:
        return [sentence("tooFewForSkills", count=FEWEST_GAMES)]
    rare = ", ".join(map(kind_in_words, skills.unjudged))
    lines = (
        wrap(sentence("unjudgedProofs", kinds=rare), _WIDTH, break_on_hyphens=False) if rare else []
    )
    if not skills.weak:
        return [*lines, sentence("noWeakness")]
    return [
        *lines,
        sentence("costliestProofs"),
        *(f"  {_weakness(k)}" for k in skills.weak[:NAMED]),
    ]


def _weakness(skill: Skill) -> str:
    kind, seconds = kind_in_words(skill.kind), f"{skill.cost / 1000:.1f}"
    if not skill.is_missed:
        return sentence("slowProof", kind=kind, seconds=seconds)
    percent = round(100 * (skill.blunders + skill.guesses) / skill.met)
    if skill.is_slow:
        return sentence("slowMissedProof", kind=kind, percent=percent, seconds=seconds)
    if not skill.cost:
        return sentence("luckyProof", kind=kind, percent=percent)
    return sentence("missedProof", kind=kind, percent=percent, seconds=seconds)
