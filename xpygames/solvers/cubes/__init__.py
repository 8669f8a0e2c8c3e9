"""The solver of xcubes."""

from xpygames.solvers.cubes.plan import plan_route, solve_cubes

__all__ = ["plan_route", "solve_cubes"]
