"""Threads that help with work of which each job takes as much as it can."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any

from ..errors import Q2GymError

Job = Callable[[], None]


class Crew:
    """The caller does the first job itself. A forked child starts threads of its own."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self._jobs, self._pid = jobs, 0
        self._inboxes: list[SimpleQueue[Shift | None]] = []
        self._threads: list[threading.Thread] = []
        weakref.finalize(self, _dismiss, self._inboxes)

    def run(self) -> None:
        """A job that has not begun when the first is done is called off, since no work is left.

        None is still running when this returns or raises.
        """
        if len(self._jobs) > 1 and self._pid != os.getpid():
            self._start()
        shifts = [Shift(job) for job in self._jobs[1:]]
        try:
            for inbox, shift in zip(self._inboxes, shifts, strict=True):
                inbox.put(shift)
            self._jobs[0]()
        finally:
            _await(shifts)
        for shift in shifts:
            if shift.error:
                raise shift.error

    def close(self) -> None:
        _dismiss(self._inboxes)
        for thread in self._threads if self._pid == os.getpid() else ():
            thread.join()
        self._pid = 0

    def _start(self) -> None:
        self._inboxes[:] = [SimpleQueue() for _ in self._jobs[1:]]
        self._threads = [
            threading.Thread(target=_work, args=(inbox,), name="q2gym", daemon=True)
            for inbox in self._inboxes
        ]
        for thread in self._threads:
            thread.start()
        self._pid = os.getpid()


class Shift:
    """One request for a job. Whoever takes the lock first either does it or calls it off."""

    def __init__(self, job: Job) -> None:
        self.job: Job | None = job
        self.error: Exception | None = None
        self.lock = threading.Lock()

    def work(self) -> None:
        with self.lock:
            try:
                if self.job:
                    self.job()
            except Exception as error:
                self.error = error
            self.job = None

    def finish(self) -> None:
        with self.lock:
            self.job = None


class Errand:
    """A job on a thread of its own, whose result is fetched later."""

    def __init__(self, job: Callable[[], Any]) -> None:
        self._outcome: Future[Any] = Future()
        self._pid = os.getpid()
        threading.Thread(target=self._run, args=(job,), name="q2gym").start()

    def wait(self) -> None:
        if self._pid == os.getpid():  # a forked child has no such thread
            self._outcome.exception()

    def result(self) -> Any:
        if self._pid != os.getpid():
            raise Q2GymError("this process was forked between send() and recv(): call reset()")
        return self._outcome.result()

    def _run(self, job: Callable[[], Any]) -> None:
        try:
            self._outcome.set_result(job())
        except BaseException as error:
            self._outcome.set_exception(error)


def _await(shifts: list[Shift]) -> None:
    """Even Ctrl-C has to wait, since the jobs write to memory that the caller is about to use."""
    try:
        for shift in shifts:
            shift.finish()
    except BaseException:
        _await(shifts)
        raise


def _work(inbox: SimpleQueue[Shift | None]) -> None:
    while shift := inbox.get():
        shift.work()


def _dismiss(inboxes: list[SimpleQueue[Shift | None]]) -> None:
    while inboxes:
        inboxes.pop().put(None)
