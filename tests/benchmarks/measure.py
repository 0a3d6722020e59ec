"""Timing whole processes and calls, and printing tables."""

import statistics
import subprocess
import sys
import time

# A child's peak memory counts its parent's at the fork, so a small process starts it and does the timing.
# On Linux it adopts the processes that the command leaves behind (PR_SET_CHILD_SUBREAPER), and adds their memory.
_LAUNCHER = """
import contextlib, ctypes, os, subprocess, sys, time
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(36, 1)
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
seconds, kilobytes = time.perf_counter() - start, usage.ru_maxrss
with contextlib.suppress(ChildProcessError):
    while True:
        kilobytes += os.wait4(-1, 0)[2].ru_maxrss
print(seconds, kilobytes / 1000, status)
"""


def process(*command):
    """Median seconds and peak megabytes, over three runs unless one is slow."""
    runs = []
    while len(runs) < 3 and sum(seconds for seconds, _ in runs) < 6:
        result = subprocess.run([sys.executable, "-c", _LAUNCHER, *map(str, command)], capture_output=True, text=True)
        seconds, megabytes, status = map(float, result.stdout.split())
        if status:
            raise SystemExit(f"{command} failed: {result.stderr}")
        runs.append((seconds, megabytes))
    return tuple(map(statistics.median, zip(*runs, strict=True)))


def call(function):
    """Median seconds, over seven calls unless they are slow."""
    times = []
    while len(times) < 7 and sum(times) < 2:
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def table(title, header, rows):
    def show(cell):
        return (
            cell
            if isinstance(cell, str)
            else ""
            if cell is None
            else f"{cell:,.0f}"
            if cell >= 100 or cell % 1 == 0
            else f"{cell:.3g}"
            if cell >= 1
            else f"{cell:.2g}"
        )

    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(show, row))} |", flush=True)


def times(ratio, decimals=1):
    return f"{ratio:.{decimals}f}×"
