"""Stopwatches for whole processes."""

import contextlib
import itertools
import random
import statistics
import subprocess
import sys
import time

import psutil

MKDOCS_BUILD = [sys.executable, "-m", "mkdocs", "build", "-q"]
ACCEPT = [sys.executable, "-m", "checked_pages", "accept"]
_edit_numbers = itertools.count(1001)


def seconds(command, folder, **options):
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return time.perf_counter() - start


def side_by_side(runs, *contenders):
    """The median of each contender, taking turns so that noise falls on all alike."""
    rounds = [[contender() for contender in contenders] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def peak_megabytes(command, folder):
    """The most memory that a command's processes held at once, counting shared pages once."""
    process = psutil.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        time.sleep(0.05)
    return peak / 1e6


def edit_seconds(path, old, new, wait_for, runs):
    """The median time from saving `path` until `wait_for(text)` sees the edit.

    `new` replaces `old`, and shows the number SHOWN or computes it as SUM.
    """
    original, times = path.read_text(encoding="utf-8"), []
    assert old in original
    for number in itertools.islice(_edit_numbers, runs):
        # A watcher that polls must be caught at every phase.
        time.sleep(1 + random.Random(number).random())
        edit = new.replace("SHOWN", str(number * 7919)).replace("SUM", f"{number} * 7919")
        start = time.perf_counter()
        path.write_text(original.replace(old, edit, 1), encoding="utf-8")
        wait_for(str(number * 7919))
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def table(*rows):
    header, *body = rows
    for row in (header, ["---"] + ["--:"] * (len(header) - 1), *body):
        print("| " + " | ".join(row) + " |", flush=True)
