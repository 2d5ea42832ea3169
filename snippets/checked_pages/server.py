"""The fork server: imports the heavy libraries once, then runs each page in a process of its own.

It is a program apart from MkDocs, so it starts with a clean interpreter (asserts on, one BLAS
thread), has no threads to spoil a fork, and takes its workers with it when the build goes away.
"""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from multiprocessing.connection import Connection, Listener, wait
from pathlib import Path
from typing import Any, BinaryIO

from checked_pages import inputs
from checked_pages.jobs import Job, Outcome
from checked_pages.preload import missing, preload
from checked_pages.run import Session, run_steps

MOST_PAGE_BYTES = 20_000_000
CAN_FORK = hasattr(os, "fork")
CONTEXT: Any = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _session(job: Job, stdout: BinaryIO) -> Session:
    if not job.is_notebook:
        return Session(stdout)
    from checked_pages.lab import NotebookSession  # IPython is slow to import.

    return NotebookSession(stdout)


def _run_page(job: Job, stdout_path: Path, progress: Any, reply: Connection) -> None:
    if CAN_FORK:
        os.setpgid(0, 0)  # So that whatever the page starts can be stopped with it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.chdir(job.root)
    sys.path.insert(0, str(job.root / "snippets"))
    sys.path.append(str(job.root))
    # Python would take a cached module for current after an edit within the same second.
    sys.dont_write_bytecode = True
    with stdout_path.open("ab") as writer:
        os.dup2(writer.fileno(), 1)
    with stdout_path.open("rb") as stdout:
        read = inputs.track(job.root / "snippets")
        results = []
        for result in run_steps(_session(job, stdout), job.steps, job.root):
            results.append(result)
            progress.value = min(len(results), len(job.steps) - 1)
    reply.send(Outcome(results, dict(read)))


class Worker:
    def __init__(self, job: Job, stdout_path: Path) -> None:
        self.job = job
        self.stdout_path = stdout_path
        stdout_path.touch()
        self.progress = CONTEXT.RawValue("i", 0)
        self.reply, theirs = CONTEXT.Pipe(duplex=False)
        arguments = (job, stdout_path, self.progress, theirs)
        self.process = CONTEXT.Process(target=_run_page, args=arguments)
        self.process.start()
        theirs.close()
        self.deadline = time.monotonic() + job.timeout

    def outcome(self) -> Outcome | None:
        """None while the page is running within its limits."""
        ended = not self.process.is_alive()
        if self.reply.poll() or ended:
            with contextlib.suppress(EOFError, OSError):
                if self.reply.poll():
                    outcome: Outcome = self.reply.recv()
                    return outcome
            self.process.join(1)
            why = f"the page's process died here (exit code {self.process.exitcode})"
        elif self.stdout_path.stat().st_size > MOST_PAGE_BYTES:
            why = f"runaway output: the limit is {MOST_PAGE_BYTES:,} bytes a page"
        elif time.monotonic() > self.deadline:
            why = f"timed out here: the limit (`timeout`) is {self.job.timeout:g} seconds a page"
        else:
            return None
        return Outcome.stopped(self.job, self.progress.value, why)

    def stop(self) -> None:
        if CAN_FORK:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.reply.close()
        self.stdout_path.unlink()


def _serve(build: Connection, folder: Path, running: dict[int, Worker]) -> None:
    """Messages are (number, job) to run a page and (number, None) to drop it."""
    waiting: dict[int, Job] = {}
    importing = False
    while True:
        replies = [worker.reply for worker in running.values()]
        wait([build, *replies], timeout=0 if importing else 0.05 if running else None)
        while build.poll():
            number, job = build.recv()
            if job:
                waiting[number] = job
            elif number in running:
                running.pop(number).stop()
            else:
                waiting.pop(number, None)
        for number, worker in list(running.items()):
            if outcome := worker.outcome():
                running.pop(number).stop()
                build.send((number, outcome))
        lacks = {
            n: missing(job.preload, job.root) if CAN_FORK else [] for n, job in waiting.items()
        }
        for number in [n for n in waiting if not lacks[n]][: CORES - len(running)]:
            # Frozen objects are not visited by the collector, so their memory stays shared.
            gc.freeze()
            running[number] = Worker(waiting.pop(number), folder / str(number))
        # Light pages run while the server imports for the heavy ones.
        importing = any(lacks.values())
        if importing:
            preload(min(filter(None, lacks.values()), key=len)[0])


def main() -> None:
    # Imports and figures make many objects and little garbage, so look for it less often.
    gc.set_threshold(50_000, 20, 20)
    with Listener(authkey=sys.stdin.buffer.read()) as listener:
        print(listener.address, flush=True)
        os.dup2(2, 1)
        build = listener.accept()
    running: dict[int, Worker] = {}
    with tempfile.TemporaryDirectory() as folder:
        try:
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            _serve(build, Path(folder), running)
        except (EOFError, ConnectionError, KeyboardInterrupt):
            pass
        finally:
            for worker in running.values():
                worker.stop()
    os._exit(0)  # Tearing down the libraries takes longer than running a page.


if __name__ == "__main__":
    main()
