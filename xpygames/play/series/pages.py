"""The pages of a records window that list the past days and the stages of the ladder."""

from collections.abc import Callable
from datetime import date, timedelta

from xpygames.play import doors
from xpygames.play.series import daily, daily_name, ladder, series_of, stage_name
from xpygames.play.series.fields import STAGES, grade_of
from xpygames.play.series.lessons import LESSONS
from xpygames.play.stats.recordtables import PAGES, Line, Page
from xpygames.play.training import STUDIED_GAMES
from xpygames.sentences import sentence
from xpygames.store.history import Category
from xpygames.store.unfinished import saved_games

_FEWEST_DAYS, _MOST_DAYS = 14, 3660


def pages_of(game_name: str) -> dict[str, Callable[[Category, str], Page]]:
    """List a game's pages, in the order in which Tab turns them."""
    own = {"xmines": {"days": _days_page, "stages": _stages_page}, "xsweeper": {"days": _days_page}}
    skills = {"skills": _skills_page} if game_name in STUDIED_GAMES else {}
    return {**PAGES, **own.get(game_name, {}), **skills}


def _skills_page(present: Category, gap: str) -> Page:
    return doors.skillspage.skills_page(present, gap)


def _days_page(present: Category, gap: str) -> Page:
    today, tries = date.today(), daily.first_tries(present.game)
    replays = (file.replay_in(saved) for file, saved in saved_games(present.game))
    unfinished = {series_of(replay.rules) for replay in replays if replay}
    count = min(max(_FEWEST_DAYS, (today - min(tries, default=today)).days + 1), _MOST_DAYS)
    streak, best = daily.streaks(tries, today)
    lines = []
    for day in (today - timedelta(back) for back in range(count)):
        if day in tries:
            result = daily.result_of(tries[day])
        elif daily_name(day) in unfinished:
            result = sentence("dayUnfinished")
        else:
            result = sentence("dayOpen") if day == today else sentence("dayMissed")
        columns = [str(day), f"{sentence(f'{grade_of(day)}Rule'):6}", result]
        columns += [sentence("streakNote", streak=streak, best=best)] * (day == today)
        lines.append(Line(gap.join(columns), series=daily_name(day)))
    return Page(lines, sentence("pickDay"), ("day", "grade", "result", "notes"))


def _stages_page(present: Category, gap: str) -> Page:
    stars = ladder.best_stars()
    highest, lines = ladder.highest_open(stars), []
    for number, stage in enumerate(STAGES, 1):
        if number in stars:
            state = " ".join("*" * stars[number] + "-" * (ladder.MOST_STARS - stars[number]))
        else:
            state = sentence("stageOpen") if number <= highest else sentence("stageLocked")
        grade = sentence(f"{stage.grade}Rule") if stage.grade else ""
        topic = sentence(f"{LESSONS[number - 1]}Topic") if number <= len(LESSONS) else ""
        text = gap.join((str(number), str(stage.level), grade, state, topic))
        lines.append(Line(text, series=stage_name(number) if number <= highest else ""))
    hint = sentence("pickStage", stars=sum(stars.values()), most=ladder.MOST_STARS * len(STAGES))
    return Page(lines, hint, ("number", "size", "grade", "stars", "lesson"))
