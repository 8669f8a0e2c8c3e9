"""The title, and the status in the window, which also tells why a puzzle sets no record."""

from __future__ import annotations

from xpygames.messages import printable
from xpygames.play.cubes.session import CubeSession
from xpygames.sentences import sentence, with_stop
from xpygames.ui.statusline import StatusLine


def show_status(status: StatusLine, game: CubeSession, comment: str) -> None:
    comment = printable(comment)
    title = printable(
        sentence("cubesTitle", name=status.app.name, score=game.score, comment=comment)
    )
    if "title" not in status.shell.chosen:
        status.shell.set_values(title=title)
    attempt, score = game.attempt, with_stop(printable(game.plain_score))
    notice, brief = attempt.notice(), attempt.notice(is_brief=True)
    if not (attempt.fairness.is_news and notice) or game.playback:
        status.say_what_fits(((score, comment), (comment,)))
        return
    comment = with_stop(comment)
    # In a narrow window the score makes room for the notice, and last of all the comment does.
    status.say_what_fits(
        ((score, comment, notice), (comment, notice), (comment, brief), (brief, comment))
    )
