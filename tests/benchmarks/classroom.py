"""A hundred seats on loopback: all log in at once, then each presses two keys a second for twenty seconds."""

import asyncio
import random
import statistics
import time

import psutil

from tests.benchmarks import keylag, measure
from tests.benchmarks.app import timed_action
from tests.benchmarks.measure import table
from tests.support import LINREG
from tests.tui.classroom.support import Server

SEATS, PRESSES = 100, 40
KEYS = [b"\x1b[C", b"\x1b[A", b"\x1b[D", b"\x1b[B"]


async def _join(server, number):
    connection = await server.connect(f"seat{number}")
    process = await connection.create_process(term_type="xterm-256color", term_size=(100, 30), encoding=None)
    await process.stdout.readuntil("✛".encode())
    return connection, process


async def _quiet(process, until):
    """When the last byte arrived, of those that come before `until`."""
    last = None
    try:
        async with asyncio.timeout_at(until):
            while await process.stdout.read(1 << 16):
                last = time.monotonic()
    except TimeoutError:
        pass
    return last


async def _press(process, begin):
    lags = []
    await _quiet(process, begin)
    for count in range(PRESSES):
        sent = time.monotonic()
        process.stdin.write(KEYS[count % len(KEYS)])
        # A redraw is one write that ends by resetting the style; the class's ranks also change between keys.
        while b"by " not in (frame := await process.stdout.readuntil(b"\x1b[0m")) and len(frame) < 200:
            pass
        lags.append((time.monotonic() - sent) * 1e3)
        await _quiet(process, begin + (count + 1) / 2)
    return lags


async def _class(server):
    start = time.monotonic()
    seats = await asyncio.gather(*(_join(server, number) for number in range(SEATS)))
    seated, begin = time.monotonic() - start, time.monotonic() + 3
    each = await asyncio.gather(*(_press(process, begin + random.random() / 2) for _, process in seats))
    root = psutil.Process(server.process.pid)
    megabytes = sum(member.memory_full_info().pss for member in [root, *root.children(recursive=True)]) / 1e6
    for connection, _ in seats:
        connection.close()
    lags = sorted(lag for lags in each for lag in lags)
    return [len(seats), seated, statistics.median(lags), lags[int(0.95 * len(lags))], megabytes / SEATS]


def classroom(inputs, sizes):
    classes = {"mtcars": "mtcars", f"{sizes[-1] // 10:,} rows": inputs.file(sizes[-1] // 10)}

    def rows():
        for name, data in classes.items():
            with Server(
                inputs.folder / f"class of {name}", data, "y ~ x" if data != "mtcars" else "mpg ~ wt"
            ) as server:
                yield [name, *asyncio.run(asyncio.wait_for(_class(server), 240))]

    table(
        "The classroom",
        ["data", "seats", "all seated, s", "key, ms", "95th percentile", "MB a seat, server included"],
        rows(),
    )
    table(
        "linreg teach on those classes: ms to answer / to the result", ["action", *classes], _teaching(inputs, classes)
    )


PAGES = {
    "next student": ("down", "seat1"),
    "answers page": ("2", "no answers"),
    "projector": ("3", r"\A(?![\s\S]*Working)[\s\S]*100 lines"),
    "reveal": ("r", "★"),
    "class page": ("1", "best SSE"),
}


def _teaching(inputs, classes):
    def column(name):
        command = [LINREG, "teach", "--dir", str(inputs.folder / f"class of {name}")]
        with keylag.Terminal(command) as terminal:
            started = terminal.wait_for("best SSE") - terminal.started
            terminal.drain(first=0.5, quiet=0.5)
            times = [timed_action(terminal, *action) for action in PAGES.values()]
        return [started * 1e3, *times, measure.process(*command, "--gradebook")[0] * 1e3]

    return zip(["launch", *PAGES, "--gradebook"], *map(column, classes), strict=True)
