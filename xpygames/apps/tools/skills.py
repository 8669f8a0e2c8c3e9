"""`xpygames skills`: which kinds of proof cost the player time or games."""

from __future__ import annotations

import argparse
import json
from contextlib import closing

from xpygames.apps.tools.options import add_option, add_word
from xpygames.apps.tools.progress import ProgressBar
from xpygames.apps.tools.workers import each_result
from xpygames.messages import show
from xpygames.play import background
from xpygames.play.training import STUDIED_GAMES
from xpygames.play.training.skills import Skill, Skills
from xpygames.play.training.skillspage import NAMED, skill_lines
from xpygames.play.training.study import Study, analysis_of
from xpygames.solvers.search import finish


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_word(parser, "game", (*STUDIED_GAMES, "ttysweeper"), None)
    add_option(parser, "json", "print a JSON object for each game", action="store_true")


def run(arguments: argparse.Namespace) -> int:
    chosen = "xsweeper" if arguments.game == "ttysweeper" else arguments.game
    found = {game: _skills_in(game) for game in STUDIED_GAMES if chosen in (None, game)}
    found = {game: skills for game, skills in found.items() if skills.games} or found
    if arguments.json:
        show("\n".join(json.dumps(_as_object(*each)) for each in found.items()))
    else:
        show("\n\n".join(_as_text(*each) for each in found.items()))
    return 0


def _skills_in(game: str) -> Skills:
    study = Study(game)
    if numbers := list(study.waiting):
        bar, places = ProgressBar(len(numbers)), range(len(numbers))
        work = each_result(lambda at: (numbers[at], finish(analysis_of(numbers[at]))), places, None)
        with closing(work):
            for done, (number, analysis) in enumerate(work, 1):
                study.add(number, analysis)
                bar.show(done, f"analysing {game}")
        background.wait()
    return study.skills()


def _as_text(game: str, skills: Skills) -> str:
    return "\n".join([game, *(f"  {line}".rstrip() for line in skill_lines(skills, "  "))])


def _as_object(game: str, skills: Skills) -> dict[str, object]:
    def entry(skill: Skill) -> dict[str, object]:
        is_weak = skill in skills.weak
        return {
            "kind": skill.kind,
            "met": skill.met,
            "blunders": skill.blunders,
            "needless_guesses": skill.guesses,
            "median_seconds": skill.milliseconds and round(skill.milliseconds) / 1000,
            "trend": skill.trend,
            "slow": is_weak and skill.is_slow,
            "missed": is_weak and skill.is_missed,
            "cost_seconds": round(skill.cost) / 1000 if is_weak else None,
        }

    return {
        "game": game,
        "games": skills.games,
        "enough": skills.is_enough,
        "kinds": list(map(entry, skills.kinds)),
        "unjudged": skills.unjudged,
        "weakest": [each.kind for each in skills.weak[:NAMED]],
    }
