"""What the build and the fork server say to each other."""

from dataclasses import dataclass
from pathlib import Path

from checked_pages.inputs import Stamps
from checked_pages.pieces import Result, Step


@dataclass(frozen=True)
class Job:
    """One page to run."""

    steps: list[Step]
    is_notebook: bool
    root: Path
    timeout: float
    preload: tuple[str, ...]


@dataclass
class Outcome:
    # One for each step.
    results: list[Result]
    # None when the process did not live to say what it read.
    inputs: Stamps | None = None

    @classmethod
    def stopped(cls, job: Job, at_step: int, why: str) -> "Outcome":
        results = [Result() for _ in job.steps]
        results[at_step].error = why
        return cls(results)
