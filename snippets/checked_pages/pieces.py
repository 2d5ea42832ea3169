"""The data that flows through the plugin: a page's pieces, and the results of running them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from checked_pages.output import Extras


@dataclass(frozen=True)
class Block:
    """Python that runs: a fence with `exec="on"`, or a notebook's code cell."""

    line: int
    id: str
    code: str
    # The page's line for each line of code. Included code has the line of its `--8<--`.
    code_lines: tuple[int, ...] = ()
    html: bool = False
    indent: str = ""
    # Where the source is shown, in markdown-exec's terms, or "off".
    source: str = "above"
    look: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Value:
    """`{{= expression:format }}`"""

    line: int
    expression: str
    format: str = ""

    @property
    def code(self) -> str:
        return f"{self.expression}:{self.format}" if self.format else self.expression


@dataclass(frozen=True)
class Claim:
    """`<!-- claim: code -->`"""

    line: int
    code: str


@dataclass(frozen=True)
class Formula:
    line: int
    parts: tuple[str | Value, ...]
    display: bool


@dataclass(frozen=True)
class Prose:
    line: int
    text: str


@dataclass(frozen=True)
class Verbatim:
    """Front matter, comments and code that does not run."""

    text: str


@dataclass(frozen=True)
class Problem:
    line: int
    message: str
    # Drift can be accepted. Anything else has to be fixed.
    drift: bool = False


Step = Block | Value | Claim
Piece = Step | Formula | Prose | Verbatim | Problem


def steps_of(pieces: Iterable[Piece]) -> list[Step]:
    """What runs, in document order."""
    steps: list[Step] = []
    for piece in pieces:
        if isinstance(piece, Formula):
            steps += [part for part in piece.parts if isinstance(part, Value)]
        elif isinstance(piece, Step):
            steps.append(piece)
    return steps


@dataclass
class Result:
    """What one step gave. It holds no page lines, so it outlives an edit to the prose."""

    # None when the step did not finish.
    text: str | None = None
    # None when there is nothing to hold against a record.
    recorded: str | None = None
    error: str = ""
    # Which of a block's lines of code failed, from 0.
    error_at: int | None = None
    extras: Extras = field(default_factory=Extras)
    # A notebook cell's outputs, in nbformat's form.
    outputs: list[dict[str, Any]] = field(default_factory=list)
