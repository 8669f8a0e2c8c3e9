"""Processes that share a range of seeds, and that never outlive their parent's interest.

multiprocessing.Pool would hang when a worker is killed, and leave the workers of a killed parent.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import TypeVar, cast

from xpygames.messages import FatalError

T = TypeVar("T")


def each_result(
    work: Callable[[int], T], seeds: range, jobs: int | None
) -> Generator[T, None, None]:
    """Yield the results in any order, from `jobs` processes. A FatalError of `work` ends all."""
    jobs = min(jobs or os.cpu_count() or 1, len(seeds))
    context = multiprocessing.get_context("fork")
    processes, due = [], dict[Connection, int]()
    try:
        for job in range(jobs):
            reader, writer = context.Pipe(duplex=False)
            due[reader] = len(share := seeds[job::jobs])
            process = context.Process(target=_serve, args=(work, share, writer, list(due)))
            process.start()
            processes.append(process)
            writer.close()
        while busy := [reader for reader, count in due.items() if count]:
            for reader in cast("list[Connection]", wait(busy)):
                try:
                    complaint, result = reader.recv()
                except EOFError:
                    raise FatalError("one of the playing processes was killed") from None
                if complaint:
                    raise FatalError(complaint)
                due[reader] -= 1
                yield result
    finally:
        for process in processes:
            process.kill()
            process.join()
        for reader in due:
            reader.close()


def _serve(
    work: Callable[[int], object], seeds: range, writer: Connection, readers: list[Connection]
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for reader in readers:  # so that the pipe breaks when the parent dies
        reader.close()
    with suppress(BrokenPipeError):
        try:
            for seed in seeds:
                writer.send(("", work(seed)))
        except FatalError as problem:
            writer.send((str(problem), None))
