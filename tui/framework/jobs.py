"""Background jobs, so that slow work does not block the thread that handles keys."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, TypeVar

from linreg_core.errors import LinregError
from linreg_core.support import progress

T = TypeVar("T")
Post = Callable[[Callable[[], None]], object]  # has the main thread run a function
PROGRESS_DELAY_SECONDS = 0.25  # a job that ends sooner shows no progress


@dataclass(eq=False)
class Job:
    key: object
    work: Callable[[], Any]
    finish: Callable[[Any], None]  # given the result, or the LinregError
    task: str = "Working"
    share: float = 0.0
    cancelled: bool = False
    thread: Thread | None = None
    result: object = None
    started: float = field(default_factory=time.monotonic)

    def listen(self, task: str, share: float) -> None:
        if self.cancelled:
            raise progress.Cancelled
        self.task, self.share = task, share


class Jobs:
    """One job runs in each slot. A newer one cancels it and waits for it, so a held key starts few threads."""

    def __init__(self) -> None:
        self.post: Post | None = None  # without it every job runs at once, as snapshots need
        self._running: dict[str, Job] = {}
        self._waiting: dict[str, Job] = {}

    def start(self, slot: str, job: Job, is_heavy: bool, patience: float = 0.0) -> None:
        """A heavy job runs on a thread. If it ends within `patience` seconds, it finishes before this returns."""
        self.cancel(slot)
        if not (is_heavy and self.post):
            job.finish(_attempt(job.work))
        elif slot in self._running:
            self._waiting[slot] = job
        else:
            self._running[slot] = job
            job.thread = Thread(target=self._run, args=(slot, job, self.post), daemon=True)
            job.thread.start()
            job.thread.join(patience)
            if patience and not job.thread.is_alive():
                self._finish(slot, job)

    def run(self, slot: str, work: Callable[[], T], then: Callable[[T], None], is_heavy: bool) -> None:
        """`then` is given the result on the main thread. An error is raised there instead."""

        def finish(result: T | LinregError) -> None:
            if isinstance(result, LinregError):
                raise result
            then(result)

        self.start(slot, Job(None, work, finish), is_heavy)

    def _run(self, slot: str, job: Job, post: Post) -> None:
        progress.listener.set(job.listen)
        try:
            job.result = _attempt(job.work)
        except Exception as error:  # cancelled, or a fault that the main thread must raise
            job.result = error
        post(lambda: self._finish(slot, job))

    def _finish(self, slot: str, job: Job) -> None:
        if self._running.get(slot) is not job:  # `start` has already finished it
            return
        result = self._running.pop(slot).result
        if successor := self._waiting.pop(slot, None):
            self.start(slot, successor, is_heavy=True)
        if isinstance(result, Exception) and not isinstance(result, LinregError | progress.Cancelled):
            raise result
        if not job.cancelled:
            job.finish(result)

    def pending(self, slot: str) -> Job | None:
        job = self._waiting.get(slot) or self._running.get(slot)
        return job if job and not job.cancelled else None

    @property
    def slots(self) -> list[str]:
        return [slot for slot in self._running if self.pending(slot)]

    def cancel(self, slot: str) -> None:
        self._waiting.pop(slot, None)
        if slot in self._running:
            self._running[slot].cancelled = True

    def cancel_all(self, except_slots: Collection[str] = ()) -> bool:
        """Returns whether there was any to cancel."""
        slots = [slot for slot in self.slots if slot not in except_slots]
        for slot in slots:
            self.cancel(slot)
        return bool(slots)

    def stop(self) -> None:
        """Waits a little, so that a job can remove a half-written file and leave Arrow before Python exits."""
        for slot in list(self._running):
            self.cancel(slot)
        for job in self._running.values():
            if job.thread:
                job.thread.join(2)

    def slow_job(self) -> Job | None:
        slow = (self._running[slot] for slot in self.slots)
        return next((job for job in slow if time.monotonic() - job.started > PROGRESS_DELAY_SECONDS), None)


def _attempt(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except LinregError as error:
        return error
    except MemoryError:
        return LinregError("There is not enough memory for that.")
