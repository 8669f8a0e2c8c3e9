"""When a club's game began, in local time. A date that makes no sense costs only the date."""

from __future__ import annotations

import re
from datetime import datetime, timedelta

_YEARS = range(1980, 3000)
"""Programs write 0 for "unknown", which would be 1970."""
_DAY_FIRST = r"(\d\d?)\.(\d\d?)\.(\d{4})[. ]+(\d\d?):(\d\d?):(\d\d?)(?::\d*?(\d{1,3}))?"
_YEAR_FIRST = r"(\d{4})-(\d\d?)-(\d\d?)[T ]+(\d\d?):(\d\d?):(\d\d?)"


def date_of(
    year: int, month: int, day: int, hour: int, minute: int, second: int, milliseconds: int = 0
) -> datetime | None:
    try:
        date = datetime(year, month, day, hour, minute, second, milliseconds * 1000)
    except ValueError:
        return None
    return date if year in _YEARS else None


def unix_date(microseconds: int) -> datetime | None:
    try:
        date = datetime.fromtimestamp(microseconds / 10**6)
    except (ValueError, OverflowError, OSError):
        return None
    return date if date.year in _YEARS else None


def date_in(text: str) -> datetime | None:
    """Read Arbiter's form, the ISO form, or Unix time in seconds or microseconds."""
    if found := re.fullmatch(_DAY_FIRST, text):
        day, month, year, *clock = map(int, found.groups("0"))
        return date_of(year, month, day, *clock)
    if found := re.fullmatch(_YEAR_FIRST, text):
        return date_of(*map(int, found.groups()))
    if re.fullmatch(r"\d{9,10}(\d{6})?", text):
        return unix_date(int(text) * (10**6 if len(text) <= 10 else 1))
    return None


def end_of(started: datetime | None, milliseconds: int) -> str:
    """Give the end of a game in the form of `Replay.ended`."""
    if not started:
        return ""
    return (started + timedelta(milliseconds=milliseconds)).isoformat(" ", "seconds")


def start_of(ended: str, milliseconds: int) -> datetime | None:
    """Work back from `Replay.ended`. A game that has only a day starts at that day's midnight."""
    if not ended or (end := datetime.fromisoformat(ended)).year not in _YEARS:
        return None
    return end - timedelta(milliseconds=milliseconds) if " " in ended else end
