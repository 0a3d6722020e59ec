"""Values that are costly to make, each kept in a named slot until its key changes."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from linreg_core.errors import LinregError
from tui.drawing.canvas import Canvas
from tui.framework.jobs import Job, Jobs

T = TypeVar("T")
CANCELLED = LinregError("Cancelled.", "Any other key tries again.")


class Cache:
    def __init__(self, jobs: Jobs, is_heavy: bool = False) -> None:
        """`is_heavy` says whether `derive` uses a thread, unless it is told otherwise."""
        self._jobs, self._is_heavy = jobs, is_heavy
        self._slots: dict[str, tuple[object, Any]] = {}

    def copy(self, jobs: Jobs) -> "Cache":
        """The same values, for another scene."""
        copied = Cache(jobs, self._is_heavy)
        copied._slots = dict(self._slots)
        return copied

    def put(self, slot: str, key: object, value: object) -> None:
        self._slots[slot] = (key, value)

    def _holds(self, slot: str, key: object) -> bool:
        return slot in self._slots and self._slots[slot][0] == key

    def keep(self, slot: str, key: object, make: Callable[[], T]) -> T:
        """Computes a missing value at once, on the main thread. For work that does not grow with the rows."""
        if not self._holds(slot, key):
            self.put(slot, key, make())
        kept: T = self._slots[slot][1]
        return kept

    def draw(self, slot: str, key: object, canvas: Canvas, draw: Callable[[Canvas], object]) -> None:
        """Draws only when the key or the canvas has changed, and otherwise repeats the last cells and targets."""

        def drawn() -> Canvas:
            draw(copied := canvas.copy())
            return copied

        canvas.paste(self.keep(slot, (key, canvas.region, canvas.ascii_only), drawn))

    def prepare(self, slot: str, key: object, action: Callable[[], None]) -> None:
        """Runs the action once for each key, after this frame is sent: for what the next key is likely to need."""
        if post := self._jobs.post:
            self.keep(slot, key, partial(post, action))

    def derive(
        self,
        slot: str,
        key: object,
        compute: Callable[[], T],
        is_heavy: bool | None = None,
        stale: bool = False,
        patience: float = 0.0,
    ) -> T | None:
        """Computes a missing value in a job, and waits `patience` seconds for it.

        While the job runs it returns None, or with `stale` the last value.
        """
        if self._holds(slot, key):
            self._jobs.cancel(slot)
        elif (job := self._jobs.pending(slot)) is None or job.key != (self, key):
            job = Job((self, key), compute, partial(self.put, slot, key))
            self._jobs.start(slot, job, self._is_heavy if is_heavy is None else is_heavy, patience)
        held, value = self._slots.get(slot, (None, None))
        if held == key and isinstance(value, LinregError):
            raise LinregError(value.message, value.hint)
        return value if (held == key or stale) and not isinstance(value, LinregError) else None

    def derive_if_possible(
        self, slot: str, key: object, compute: Callable[[], T], is_heavy: bool | None = None, stale: bool = False
    ) -> T | None:
        """Like `derive`, but returns None if the job failed or was cancelled."""
        try:
            return self.derive(slot, key, compute, is_heavy, stale)
        except LinregError:
            return None

    def is_working(self, slot: str) -> bool:
        return self._jobs.pending(slot) is not None

    def was_cancelled(self, slot: str) -> bool:
        return slot in self._slots and self._slots[slot][1] is CANCELLED

    def mark_cancelled(self) -> None:
        """Call it before cancelling the jobs, or the next redraw would start them again."""
        for slot in self._jobs.slots:
            job = self._jobs.pending(slot)
            if job and isinstance(job.key, tuple) and job.key[0] is self:
                self.put(slot, job.key[1], CANCELLED)

    def is_cancelled(self, slot: str, key: object) -> bool:
        return self._holds(slot, key) and self.was_cancelled(slot)

    def forget_cancelled(self) -> None:
        self._slots = {slot: held for slot, held in self._slots.items() if held[1] is not CANCELLED}
