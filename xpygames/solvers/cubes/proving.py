"""Proven shortest solutions for a window, which must neither wait nor load numpy."""

from __future__ import annotations

import json
import os
import select
import sys
from collections.abc import Callable, Sequence
from subprocess import DEVNULL, PIPE, Popen

from xpygames.rules.cubes import Box, Puzzle
from xpygames.solvers.cubes.plan import check_position, plan_route
from xpygames.solvers.cubes.shortest import LARGEST_EXACT
from xpygames.solvers.search import Search

LARGEST_PROVEN = 12
_GLANCE_MS = 2


class ProofError(Exception):
    """The process that searched was killed, or could not start."""


def can_prove(box: Box) -> bool:
    """Tell whether the shortest solutions of this box are within reach."""
    return box.size <= LARGEST_PROVEN or sorted(box) == [1, 4, 4]


def check_provable(box: Box, tiles: Sequence[int]) -> None:
    """Raise ValueError with the reason, unless the position has a shortest solution in reach."""
    check_position(box, tiles)
    if not can_prove(box):
        raise ValueError(
            f"a {box} box is too large to prove a solution the shortest: "
            f"the limit is {LARGEST_PROVEN} places, or 4x4"
        )


def shortest_route(
    box: Box, tiles: Sequence[int], progress: Callable[[float], None] = lambda share: None
) -> Search[list[int]]:
    """Search for the directions of a proven shortest solution.

    The call itself checks and copies the position. Above 9 places a child process does the work,
    and each step waits for it for 2 ms at most. It ends when the search is closed or this process
    ends; if it ends otherwise, the search raises ProofError. `progress` gets the share of the
    tables that is built, up to 1, and is not called if the cache has them.
    """
    check_provable(box, tiles)
    if box.size <= LARGEST_EXACT:
        return plan_route(box, tiles)
    return _ask([box, list(tiles), None], progress)


def shortest_lengths(
    box: Box,
    tiles: Sequence[int],
    moves: Sequence[int],
    progress: Callable[[float], None] = lambda share: None,
) -> Search[list[int]]:
    """Search for the shortest length from `tiles`, and from the position after each of `moves`.

    A move after which the length rises wasted two. The work is done as in `shortest_route`, but
    by a child process for every box.
    """
    check_provable(box, tiles)
    if (made := Puzzle(box, tiles).play(moves)) < len(moves):
        raise ValueError(f"move {made + 1} meets the wall")
    return _ask([box, list(tiles), list(moves)], progress)


def _ask(question: object, progress: Callable[[float], None]) -> Search[list[int]]:
    command = [sys.executable, "-P", "-m", "xpygames.solvers.cubes.proof"]
    settings = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    try:
        with Popen(command, 0, None, PIPE, PIPE, DEVNULL, env=os.environ | settings) as child:
            try:
                return (yield from _converse(child, f"{json.dumps(question)}\n".encode(), progress))
            finally:
                child.kill()
    except OSError as problem:
        raise ProofError(f"the search could not run: {problem.strerror}") from None


def _converse(
    child: Popen[bytes], unsent: bytes, progress: Callable[[float], None]
) -> Search[list[int]]:
    assert child.stdin and child.stdout
    poller, heard = select.poll(), b""
    poller.register(child.stdin, select.POLLOUT)
    poller.register(child.stdout, select.POLLIN)
    while True:
        yield
        ready = dict(poller.poll(_GLANCE_MS))
        if child.stdin.fileno() in ready:
            unsent = unsent[child.stdin.write(unsent[: select.PIPE_BUF]) :]
            if not unsent:
                poller.unregister(child.stdin)
        if child.stdout.fileno() in ready:
            if not (piece := child.stdout.read(1 << 16)):
                raise ProofError("the search ended without an answer")
            *lines, heard = (heard + piece).split(b"\n")
            for answer in map(json.loads, lines):
                if isinstance(answer, list):
                    return answer
                progress(answer)
