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
            ground = Ground.ALERT if advice.kind == "mine" else Ground.POINTED
            return face._replace(ground=ground, pictures=(picture,))
        if advice.kind == "guess":  # after a loss it may show as a mine
            return face._replace(ground=Ground.POINTED)
    if advice and cell in advice.lit:
        ground = Ground.LIT if face.ground is Ground.OPEN else face.ground
        return face._replace(ground=ground, is_lit=True)
    if cell in coach.percents and coach.is_reviewing:
        ground = Ground.FATAL if face.ground is Ground.FATAL else Ground.COVERED
        return _with_odds(Face(ground, has_cursor=face.has_cursor), coach.percents[cell])
    if cell in coach.percents and face.ground is Ground.COVERED:
        return _with_odds(face, coach.percents[cell])
    return face


def _with_odds(face: Face, percent: int) -> Face:
    """Set the two certain ends of the odds apart, by their colour and by their shape."""
    if face.ground is Ground.COVERED and percent == 0:
        return face._replace(ground=Ground.SAFE, pictures=face.pictures or ("ok",))
    if face.ground is Ground.COVERED and percent == 100:
        return face._replace(ground=Ground.MINED, percent=percent)
    return face._replace(percent=percent)
