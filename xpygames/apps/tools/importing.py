"""`xpygames import`: add replays, ours or the clubs', to the history."""

from __future__ import annotations

import argparse
import signal

from xpygames.apps.tools.complaints import Complaints
from xpygames.apps.tools.options import add_option
from xpygames.apps.tools.progress import ProgressBar
from xpygames.messages import die_by, show
from xpygames.play.importing import Counts, Importer, RefusedError
from xpygames.store.formats.replayfiles import replay_files
from xpygames.store.formats.replays import REPLAY_FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", help="a replay, ours or a club's, or a folder of them"
    )
    add_option(parser, "player", "take only this player's games", metavar="NAME")


class _CtrlC:
    """Notes the first Ctrl-C, so that the work so far can be stored. A second ends the program."""

    def __init__(self) -> None:
        self.was_pressed = False
        signal.signal(signal.SIGINT, self._note)

    def _note(self, *_: object) -> None:
        self.was_pressed = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def run(arguments: argparse.Namespace) -> int:

    complaints = Complaints()
    paths = list(replay_files(arguments.paths, REPLAY_FORMATS, complaints.report))
    importer, bar = Importer(arguments.player), ProgressBar(len(paths))
    ctrl_c, refused = _CtrlC(), 0
    try:
        for done, path in enumerate(paths):
            if ctrl_c.was_pressed:
                break
            bar.show(done, f"{importer.counts.added} added")
            try:
                importer.take(path)
            except RefusedError as problem:
                bar.clear()
                complaints.report(problem)
                refused += 1
        bar.clear()
        importer.finish()
    finally:  # also if the history fails, say what it has taken
        bar.clear()
        show(_report(importer.counts, refused, len(paths), arguments.player is not None))
    if ctrl_c.was_pressed:
        die_by(signal.SIGINT)
    return complaints.status


def _report(counts: Counts, refused: int, total: int, has_player: bool) -> str:
    parts = [f"{counts.added} added", f"{counts.already_there} already there"]
    if has_player:
        parts.append(f"{counts.of_other_players} of other players")
    parts.append(f"{refused} refused")
    if left := total - counts.added - counts.already_there - counts.of_other_players - refused:
        parts.append(f"{left} left for another run")
    return ", ".join(parts) + "."
