"""The dialogs that write a game in a format of the clubs."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from xpygames.play import background
from xpygames.play.stored import read_replay
from xpygames.play.sweeping import SweepSession
from xpygames.sentences import sentence
from xpygames.store import StoreError, history
from xpygames.store.formats import clubs
from xpygames.ui.dialogs.filechooser import ReplaceQuestion, SaveChooser
from xpygames.xt.shell import Shell

if TYPE_CHECKING:
    from xpygames.rules.replay import Replay
    from xpygames.rules.sweep import Rules


class ExportDialogs:
    """Ask for a file, and write the replay that is shown, or else the last finished game."""

    def __init__(
        self,
        owner: Shell,
        session: SweepSession,
        attempt: Callable[[Callable[[], object]], str | None],
        show: Callable[..., None],
    ) -> None:
        """`attempt` runs a call and returns what went wrong. `show` takes a `remark` to show."""
        self._session, self._stem = session, "game"
        self._chooser = SaveChooser(
            owner,
            "exportReplay",
            lambda path: attempt(lambda: self._write(path)),
            ReplaceQuestion(owner, "replaceReplay"),
            lambda remark: show(remark=remark),
            lambda path: attempt(lambda: clubs.check_written_format(path)),
        )

    def ask(self, extension: str) -> None:
        self._replay()  # so that nobody types a name for nothing
        self._chooser.ask(f"{self._stem}.{extension}")

    def _replay(self) -> Replay[Rules]:
        session = self._session
        if session.playback:
            return session.playback.replay
        if ended := session.current.ended:
            replay = session.current.replay()._replace(ended=ended.ending.ended)
        else:
            background.wait()  # the last game may be on its way into the history
            if not history.last_game("xsweeper"):
                raise StoreError(sentence("clubNothingToWrite"))
            replay = read_replay("last")
        return replay._replace(player=session.filer.player or replay.player)

    def _write(self, path: str) -> None:
        clubs.write_replay(path, self._replay())
        self._stem = os.path.splitext(os.path.basename(path))[0]
