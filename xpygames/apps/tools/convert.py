"""xpygames convert: write a game of minesweeper in a format of the clubs."""

from __future__ import annotations

import argparse

from xpygames.apps.tools.options import add_force, add_option, refuse_to_replace
from xpygames.play.fairness import Help
from xpygames.play.stored import expose, read_replay
from xpygames.store.formats import clubs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="IN", help="a replay: ours, AVF, RMV, MVF, EVF or RAWVF; last; history:N"
    )
    parser.add_argument("target", metavar="OUT", help="a name that ends in .evf or .rawvf")
    add_option(parser, "player", "name this player in OUT", metavar="NAME")
    add_force(parser)


def run(arguments: argparse.Namespace) -> int:

    source, target = arguments.source, arguments.target
    clubs.check_written_format(target)
    refuse_to_replace(target, arguments)
    if clubs.format_of(source):
        clubs.convert(source, target, arguments.player)
        return 0
    replay = read_replay(source)
    if not replay.end().outcome:  # the file shows the mines of a game that can be resumed
        expose([replay.board], Help.SAVED)
    if arguments.player is not None:
        replay = replay._replace(player=arguments.player)
    clubs.write_replay(target, replay)
    return 0
