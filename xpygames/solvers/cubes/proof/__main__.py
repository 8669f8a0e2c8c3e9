"""The process that proves for a window. It reads one line of JSON, and answers in such lines."""

import json
import os
import sys
from threading import Thread

from xpygames.rules.cubes import Box
from xpygames.solvers.cubes.proof.prover import prove_lengths, prove_route


def _tell(share_or_result: float | list[int]) -> None:
    print(json.dumps(share_or_result), flush=True)


def _end_with_parent() -> None:
    os.read(0, 1)  # the pipe closes when the parent ends, however it does
    os._exit(1)


def _serve() -> None:
    os.nice(10)
    sides, tiles, moves = json.loads(sys.stdin.readline())
    Thread(target=_end_with_parent, daemon=True).start()
    box = Box(*sides)
    if moves is None:
        _tell(prove_route(box, tiles, _tell))
    else:
        _tell(prove_lengths(box, tiles, moves, _tell))


if __name__ == "__main__":
    _serve()
