"""Builds levels ahead of need, in the background."""

from __future__ import annotations

import os
import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress

from ..runtime.setups import Setup


class Workshop:
    """Builds each level once, in a thread of its own or else in the one that needs it."""

    def __init__(self, build: Callable[[int], Setup], threads: int, capacity: int) -> None:
        self._build, self._threads, self._capacity = build, threads, capacity
        self._pid = os.getpid()
        self._jobs: OrderedDict[int, _Job] = OrderedDict()
        self._queue: deque[_Job] = deque()
        self._workers: list[threading.Thread] = []

    def order(self, seed: int) -> None:
        if (job := self._job(seed)).result is None:
            self._queue.append(job)
            self._workers = [worker for worker in self._workers if worker.is_alive()]
            if len(self._workers) < self._threads:
                self._workers.append(threading.Thread(target=self._work, name="q2gym levels"))
                self._workers[-1].start()

    def take(self, seed: int, keep: bool) -> Setup:
        """While another thread finishes that level, this one helps with the next."""
        job = self._job(seed)
        while job.lock.locked() and self._do_one():
            pass
        setup = job.do(self._build)
        if not keep:
            del self._jobs[seed]
        return setup

    def cancel(self) -> None:
        self._queue.clear()
        for worker in self._workers:
            worker.join()
        self._jobs.clear()

    def _job(self, seed: int) -> _Job:
        if self._pid != os.getpid():  # a fork has left the builders behind, with their locks
            self._pid, self._queue = os.getpid(), deque()
            self._jobs = OrderedDict((key, job) for key, job in self._jobs.items() if job.result)
            for job in self._jobs.values():
                job.lock = threading.Lock()
        job = self._jobs.setdefault(seed, _Job(seed))
        self._jobs.move_to_end(seed)
        while len(self._jobs) > self._capacity:
            self._jobs.popitem(last=False)[1].is_wanted = False
        return job

    def _work(self) -> None:
        """It stops when the program does, so that an environment need not be closed."""
        while threading.main_thread().is_alive() and self._do_one():
            pass

    def _do_one(self) -> bool:
        try:
            job = self._queue.popleft()
        except IndexError:
            return False
        if job.is_wanted and not job.lock.locked():
            with suppress(Exception):  # whoever takes the level tries again, and sees the error
                job.do(self._build)
        return True


class _Job:
    def __init__(self, seed: int) -> None:
        self.seed, self.lock, self.is_wanted = seed, threading.Lock(), True
        self.result: Setup | None = None

    def do(self, build: Callable[[int], Setup]) -> Setup:
        with self.lock:
            self.result = self.result or build(self.seed)
            return self.result
