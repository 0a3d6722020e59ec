"""A thread pool for work that releases the GIL, as Arrow's and NumPy's does."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from linreg_core.support.blas import one_blas_thread
from linreg_core.support.progress import BLOCK_ROWS, blocks

Item = TypeVar("Item")
Result = TypeVar("Result")
THREADS = min(os.cpu_count() or 1, 8)


def parallel_map(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """An ordered parallel map. Unlike Executor.map, it reads only a few items ahead, which bounds memory."""
    waiting: deque[Future[Result]] = deque()
    with one_blas_thread(), ThreadPoolExecutor(THREADS) as pool:
        for item in items:
            waiting.append(pool.submit(copy_context().run, work, item))  # so that np.errstate holds there too
            if len(waiting) > THREADS:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def map_blocks(work: Callable[[slice], Result], count: int, task: str, size: int = BLOCK_ROWS) -> Iterator[Result]:
    """The result for each block of `count` rows, in order. A few blocks are not worth starting threads for."""
    slices = blocks(count, task, size)
    return parallel_map(work, slices) if count > 4 * size and THREADS > 1 else map(work, slices)


def for_blocks(work: Callable[[slice], object], count: int, task: str, size: int = BLOCK_ROWS) -> None:
    """Runs work that writes its own block of some arrays."""
    deque(map_blocks(work, count, task, size), maxlen=0)
