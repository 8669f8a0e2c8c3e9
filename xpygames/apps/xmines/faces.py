"""What a cell of xmines shows, before the coach has its say."""

from __future__ import annotations

from xpygames.rules.crossing import Crossing, Mark
from xpygames.rules.outcome import Outcome
from xpygames.ui.field import COVERED, Face
from xpygames.ui.palette import Ground

_MARK_PICTURES = {Mark.MINED: "flag", Mark.SAFE: "ok"}


def plain_face(game: Crossing, cell: int) -> Face:
    if cell == game.man:
        if game.outcome is Outcome.LOST:
            return Face(Ground.FATAL, ("explosion",))
        return Face(Ground.PLAYER, ("man", f"small{game.mines_near(cell)}"))
    if cell in game.visited:
        return Face(Ground.OPEN, (f"digit{game.mines_near(cell)}",))
    if game.outcome and (cell in game.mines or game.is_wrong(cell)):
        pictures = ("mine",) * (cell in game.mines) + ("wrong",) * game.is_wrong(cell)
        return Face(Ground.COVERED, pictures)
    if cell in game.marks:
        return Face(Ground.COVERED, (_MARK_PICTURES[game.marks[cell]],))
    return Face(Ground.COVERED, ("goal",)) if cell == game.goal else COVERED
