"""Playing xmines: the reference player, whose moves are the par, and the best guess."""

from xpygames.solvers.crossing.reference import reference_route

__all__ = ["reference_route"]
