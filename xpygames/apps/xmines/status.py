"""The words of the status of xmines, from its resources."""

from __future__ import annotations

from xpygames.apps.xmines.settings import XMinesResources
from xpygames.play.coach import Advice
from xpygames.rules.crossing import Crossing, Refusal
from xpygames.rules.outcome import Outcome


def wordings(
    words: XMinesResources,
    game: Crossing,
    remark: str | None,
    advice: Advice | None,
    is_unfair: bool,
) -> list[str]:
    """Ways to put the status, the longest first. A remark goes before any advice."""
    texts = [_usual(words, game) if remark is None else remark]
    if advice and remark is None:
        lead = f"{texts[0]}. " if game.outcome else ""
        texts = [lead + advice.text, lead + advice.brief, advice.brief]
    if not game.outcome and (is_unfair or not game.is_possible):
        warning = words.unfair_status if game.is_possible else words.impossible_status
        texts = [f"{text} {warning}" for text in texts]
    return texts


def remark_on(words: XMinesResources, refusal: Refusal) -> str | None:
    return {
        Refusal.TOO_FAR: words.too_far_status,
        Refusal.MARKED: words.marked_status,
        Refusal.VISITED: words.visited_status,
    }.get(refusal)


def _usual(words: XMinesResources, game: Crossing) -> str:
    if game.outcome:
        return words.won_status if game.outcome is Outcome.WON else words.lost_status
    near = game.mines_near(game.man)
    text = (words.no_mines_status, words.one_mine_status, words.mines_status)[min(near, 2)]
    return text.replace("%d", str(near))
