"""The words of the status of xmines, from its resources."""

from __future__ import annotations

import re

from xpygames.apps.xmines.settings import XMinesResources
from xpygames.play.crossing import CrossingSession
from xpygames.play.fairness import A_RECORD, NOT_SAVED, Help
from xpygames.play.series import day_in
from xpygames.rules.crossing import Crossing, Refusal
from xpygames.rules.outcome import Outcome
from xpygames.sentences import fill_letters, sentence, with_stop


def wordings(
    words: XMinesResources, session: CrossingSession, remark: str | None, tip: str = ""
) -> list[str]:
    """Ways to put the status, the longest first. A remark goes before advice, and that a tip."""
    if session.is_paused:
        return [sentence("paused")]
    if session.is_dealing:
        return [words.dealing_status]
    game, advice = session.game, session.coach.advice
    usual = _usual(words, game)
    if remark is not None:
        texts = [remark]
    elif game.outcome is Outcome.WON and not advice:
        texts = _win_wordings(words, session)
    elif advice:
        lead = usual if game.outcome else ""
        texts = [_joined(lead, advice.text)]
        texts += [_joined(start, advice.brief) for start in (lead, _first_sentence(lead), "")]
    else:
        texts = [usual]
    if remark is None and (note := session.closing_note):
        with_note = [_joined(text, note) for text in texts]
        texts = [*with_note, note] if game.outcome is Outcome.WON else [with_note[0], *texts]
    if warning := _warning(words, session):
        texts = [f"{text} {warning}" for text in texts]
    texts = [_joined(text, notice) for text in texts for notice in _notices(words, session)]
    if (day := day_in(session.series)) and not tip:
        tip = sentence("dayTitle", day=day, grade=sentence(f"{game.setup.grade}Rule"))
    if (grade := game.setup.grade) and not (tip or game.setup.series or session.current.moves):
        tip = sentence("gradeTip", grade=sentence(f"{grade}Rule"))
    if tip and remark is None and not (advice or warning or game.outcome):
        return [*(_joined(text, tip) for text in texts), *texts]
    return texts


def remark_on(words: XMinesResources, refusal: Refusal) -> str | None:
    return {
        Refusal.TOO_FAR: words.too_far_status,
        Refusal.MARKED: words.marked_status,
        Refusal.VISITED: words.visited_status,
        Refusal.EDGE: words.edge_status,
        Refusal.NO_HINT: words.no_hint_status,
        Refusal.NO_WALK: words.no_walk_status,
    }.get(refusal)


def _joined(first: str, second: str) -> str:
    return f"{with_stop(first)} {second}" if first and second else first or second


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=[.!?]) ", text)[0]


def _usual(words: XMinesResources, game: Crossing) -> str:
    if game.outcome:
        return words.won_status if game.outcome is Outcome.WON else words.lost_status
    near = game.mines_near(game.man)
    text = (words.no_mines_status, words.one_mine_status, words.mines_status)[min(near, 2)]
    return fill_letters(text, d=near)


def _win_wordings(words: XMinesResources, session: CrossingSession) -> list[str]:
    game, rating, won = session.game, session.rating, words.won_status
    if not rating:
        return [won]
    seconds = f"{session.milliseconds // 100 / 10:.1f}"
    score, brief = (
        fill_letters(text, m=game.moves, p=rating.par, s=len(game.route), t=seconds)
        for text in (words.score_status, words.brief_score_status)
    )
    texts = [_joined(won, score), _joined(won, brief), score, brief]
    if rating.stars == 1:
        return [*(_joined(text, words.one_star_status) for text in texts), *texts]
    return texts


def _warning(words: XMinesResources, session: CrossingSession) -> str:
    if session.current.is_replay:
        return words.replay_status
    if session.game.outcome:
        return ""
    if not session.game.is_possible:
        return words.impossible_status
    if not session.current.is_unfair:
        return ""
    return words.no_grade_status if session.grade else words.unfair_status


def _notices(words: XMinesResources, session: CrossingSession) -> list[str]:
    """What the game means for the records: at its start, when that changes, and at its end."""
    played, fairness = session.current, session.fairness
    if played.remark:
        return [{A_RECORD: words.record_status, NOT_SAVED: words.not_kept_status}[played.remark]]
    is_seeded_start = fairness.help is Help.SEED and not (played.moves or session.refusal)
    if played.is_replay or not (played.game.outcome or fairness.is_news or is_seeded_start):
        return [""]
    return [fairness.notice(), fairness.notice(is_brief=True)]
