"""How a cell of an X game shows what the coach has to say."""

from __future__ import annotations

from xpygames.play.coach.coach import Coach
from xpygames.ui.field import Face
from xpygames.ui.palette import Ground

_PICTURES = {"safe": "ok", "mine": "mine", "guess": "question"}


def coached(face: Face, cell: int, coach: Coach) -> Face:
    advice = coach.advice
    if advice and cell in advice.tried:
        return face._replace(ground=Ground.FATAL, pictures=("question",))
    if advice and cell == advice.cell:
        is_wrong = advice.kind == "safe" and face.pictures in (("flag",), ("wrong",))
        picture = "wrong" if is_wrong else _PICTURES[advice.kind]
        if face.ground is Ground.COVERED:
            return face._replace(ground=Ground.POINTED, pictures=(picture,))
        if advice.kind == "guess":  # after a loss it may show as a mine
            return face._replace(ground=Ground.POINTED)
    if advice and cell in advice.lit:
        ground = Ground.LIT if face.ground is Ground.OPEN else face.ground
        return face._replace(ground=ground, is_lit=True)
    if cell in coach.percents and coach.is_reviewing:
        ground = Ground.FATAL if face.ground is Ground.FATAL else Ground.COVERED
        return Face(ground, has_cursor=face.has_cursor, percent=coach.percents[cell])
    if cell in coach.percents and face.ground is Ground.COVERED:
        return face._replace(percent=coach.percents[cell])
    return face
