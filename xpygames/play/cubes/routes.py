"""The solver as a window uses it: the shortest solution where it can be had, or the best found."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from xpygames.play import doors
from xpygames.rules.cubes import Box, Puzzle
from xpygames.solvers.search import Search

_PATIENCE_SECONDS = 4.0


class Route(NamedTuple):
    """A solution."""

    directions: list[int]
    is_shortest: bool


class Routes:
    """The tables go on being built when the search that wanted them is dropped."""

    def __init__(self) -> None:
        self._builds: dict[tuple[int, ...], Search[list[int]] | None] = {}
        """By the sorted sides of the box. None once it is over."""
        self.built: float | None = None
        """The share of the tables that is built, while they are being built."""

    @property
    def is_building(self) -> bool:
        return any(self._builds.values())

    def close(self) -> None:
        for build in filter(None, self._builds.values()):
            build.close()

    def poll(self) -> None:
        """Bring `built` up to date."""
        for sides, build in self._builds.items():
            try:
                if build:
                    next(build)
            except (StopIteration, doors.cubes.ProofError):  # the next search meets the error too
                self._builds[sides] = self.built = None

    def _tell(self, share: float) -> None:
        self.built = share if share < 1 else None

    def _await_tables(self, box: Box, waits_for_build: bool = True) -> Search[bool]:
        """Tell whether they are ready."""
        if (sides := tuple(sorted(box))) not in self._builds:
            self._builds[sides] = doors.cubes.shortest_route(box, box.solved, self._tell)
        while self._builds[sides] and (waits_for_build or self.built is None):
            self.poll()
            yield
        return not self._builds[sides]

    def find(self, box: Box, tiles: Sequence[int], is_urgent: bool = False) -> Search[Route]:
        """Solve a position. A player who waits gets the best found if a proof would take long."""
        if doors.cubes.can_prove(box) and (yield from self._await_tables(box, not is_urgent)):
            deadline = time.monotonic() + _PATIENCE_SECONDS
            proof = doors.cubes.shortest_route(box, tiles, self._tell)
            try:
                with closing(proof), suppress(doors.cubes.ProofError):
                    while not is_urgent or time.monotonic() < deadline:
                        yield next(proof)
            except StopIteration as end:
                return Route(end.value, True)
            finally:
                self.built = self.built if self.is_building else None
        return Route((yield from doors.cubes.plan_route(box, tiles)), False)

    def lengths_along(self, played: Puzzle) -> Search[list[int]]:
        """Find the shortest length at the start and after each move. Raises ProofError."""
        yield from self._await_tables(played.box)
        return (yield from doors.cubes.shortest_lengths(played.box, played.start, played.moves))
