"""What a cell of xmines shows, before the coach has its say."""

from __future__ import annotations

from xpygames.rules.crossing import Crossing, Mark
from xpygames.rules.outcome import Outcome
from xpygames.ui.field import BLANK, Face
from xpygames.ui.palette import Ground

_MARK_PICTURES = {Mark.MINED: "flag", Mark.SAFE: "ok"}


def plain_face(game: Crossing, cell: int, shows_zeros: bool) -> Face:
    if cell == game.man:
        if game.outcome is Outcome.LOST:
            return Face(Ground.FATAL, ("explosion",))
        if game.outcome is Outcome.WON:
            return Face(Ground.PLAYER, ("winner", "home"))
        return Face(Ground.PLAYER, ("man", f"small{game.mines_near(cell)}"))
    is_won = game.outcome is Outcome.WON
    face = _face_without_man(game, cell, shows_zeros)
    return face._replace(ground=Ground.POINTED) if is_won and cell in game.route else face


def _face_without_man(game: Crossing, cell: int, shows_zeros: bool) -> Face:
    if cell in game.visited:
        near = game.mines_near(cell)
        return Face(Ground.OPEN, (f"digit{near}",) if near or shows_zeros else ())
    is_right_flag = game.marks.get(cell) is Mark.MINED and cell in game.mines
    if game.outcome and (cell in game.mines or game.is_wrong(cell)) and not is_right_flag:
        pictures = ("mine",) * (cell in game.mines) + ("wrong",) * game.is_wrong(cell)
        return Face(Ground.COVERED, pictures)
    if cell in game.marks:
        return Face(Ground.COVERED, (_MARK_PICTURES[game.marks[cell]],))
    return Face(Ground.COVERED, ("goal",)) if cell == game.goal else BLANK
