"""The solver of xcubes."""

from collections.abc import Sequence

from xpygames.rules.cubes import Box
from xpygames.solvers.cubes.plan import plan_route
from xpygames.solvers.cubes.proving import (
    ProofError,
    can_prove,
    check_provable,
    shortest_lengths,
    shortest_route,
)
from xpygames.solvers.search import finish

__all__ = [
    "ProofError",
    "can_prove",
    "plan_route",
    "shortest_lengths",
    "shortest_route",
    "solve_cubes",
]


def solve_cubes(sides: Sequence[int], tiles: Sequence[int], *, shortest: bool = False) -> list[int]:
    """Find the directions, as in a save file, that solve a box of sides (x, y, z).

    With `shortest` they are proven the fewest, and a box too large for that raises ValueError.
    """
    if len(sides) != 3:
        raise ValueError(f"a box has 3 sides, not {len(sides)}")
    box = Box(*sides)
    if not shortest:
        return finish(plan_route(box, tiles))
    check_provable(box, tiles)
    from xpygames.solvers.cubes.proof.prover import prove_route  # numpy is slow to load

    return prove_route(box, tiles, lambda share: None)
