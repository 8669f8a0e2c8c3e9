"""Fields that are the same for everyone: one for each day, and the ladder of xmines.

A field is named by the `series` of its rules, such as "daily 2026-12-29" or "ladder 7". This module
only reads and writes those names, since every start imports it.
"""

DAILY, LADDER, DRILL = "daily", "ladder", "drill"


def series_of(rules: object) -> str:
    return getattr(rules, "series", "")


def daily_name(day: object) -> str:
    return f"{DAILY} {day}"


def stage_name(stage: int) -> str:
    return f"{LADDER} {stage}"


def drill_name(kind: str) -> str:
    return f"{DRILL} {kind}"


def drill_in(series: str) -> str:
    """Give the kind of proof, or nothing if this names no drills."""
    word, _, kind = series.partition(" ")
    return kind if word == DRILL else ""


def day_in(series: str) -> str:
    """Give the day as YYYY-MM-DD, or nothing if this is no daily field."""
    kind, _, day = series.partition(" ")
    return day if kind == DAILY else ""


def stage_in(series: str) -> int:
    """Give the stage, counted from 1, or 0 if this is no field of the ladder."""
    kind, _, stage = series.partition(" ")
    return int(stage) if kind == LADDER else 0


def series_figures(rules: object) -> dict[str, float]:
    """Give the figure by which the history finds the games on a field. A day is like 20261229."""
    series = series_of(rules)
    figures = {"day": int(day_in(series).replace("-", "") or 0), "stage": stage_in(series)}
    return {name: value for name, value in figures.items() if value}
