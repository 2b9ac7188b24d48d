"""Each contestant lives in a process of its own, and plays for a short window when asked."""

from __future__ import annotations

import multiprocessing
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import NamedTuple

import psutil

from .contestants import Contestant

WARM_UP_SECONDS = 0.5


class Rates(NamedTuple):
    """Steps a second. CPU time includes child processes."""

    cpu: float
    wall: float


@contextmanager
def started(contestant: Contestant, cores: Sequence[int]) -> Iterator[Connection]:
    """`cores` are numbered among those that this process may use."""
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    process = context.Process(target=_serve, args=(contestant, cores, far_end))
    process.start()
    far_end.close()
    try:
        measure([pipe], WARM_UP_SECONDS)
        yield pipe
    finally:
        if process.is_alive():
            pipe.send(0)
        process.join()


def measure(pipes: Sequence[Connection], seconds: float) -> Rates:
    """Of all together, at the same time."""
    for pipe in pipes:
        pipe.send(seconds)
    return Rates(*map(sum, zip(*(pipe.recv() for pipe in pipes), strict=True)))


def _serve(contestant: Contestant, cores: Sequence[int], pipe: Connection) -> None:
    if hasattr(os, "sched_setaffinity"):
        usable = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, [usable[core % len(usable)] for core in cores])
    with contestant() as advance:
        while seconds := pipe.recv():
            steps, cpu, start = 0, _cpu_seconds(), time.perf_counter()
            while (wall := time.perf_counter() - start) < seconds:
                steps += advance()
            pipe.send(Rates(steps / (_cpu_seconds() - cpu), steps / wall))


def _cpu_seconds() -> float:
    children = (child.cpu_times() for child in psutil.Process().children(recursive=True))
    return time.process_time() + sum(float(each.user + each.system) for each in children)
