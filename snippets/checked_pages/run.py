"""Steps -> results, through markdown-exec. This runs in the page's own process."""

import ast
import logging
import re
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import markdown_exec
from markdown import Markdown

from checked_pages import output
from checked_pages.pieces import Block, Claim, Result, Step, Value
from checked_pages.visible import visible_text

MOST_TEXT_BYTES = 100_000
MOST_HTML_BYTES = 5_000_000
# markdown-exec swaps in a `print` of its own, which ignores `sep=` and `file=`, and renames the
# module. This line, put before a block, undoes both so that the block runs as plain Python would.
RESTORE = "del print; __name__ = '__main__'"
NEGATIVE_ZERO = re.compile(r"^-(?=0(\.0*)?%?$)")


class StepError(Exception):
    """A step ran, and what it gave is not allowed."""


class _Reraise(logging.Handler):
    """markdown-exec only logs a block's exception. This raises it again from inside that call."""

    def emit(self, record: logging.LogRecord) -> None:
        error = sys.exception()
        if isinstance(error, markdown_exec.ExecutionError) and error.__cause__:
            raise error.__cause__ from None


class _Main:
    """Stands in for the `__main__` module, where pickle and dataclasses look for a page's names."""


class Session:
    """The namespace of one Markdown page."""

    def __init__(self, stdout: BinaryIO) -> None:
        self.stdout = stdout
        self.markdown = Markdown()
        self.names: dict[str, Any] = {}
        # For each block's file name in a traceback: the block's index for a line number.
        self.code_index: dict[str, Callable[[int], int]] = {}
        self.start()

    def start(self) -> None:
        logger = logging.Logger("markdown-exec", logging.WARNING)
        logger.addHandler(_Reraise())
        markdown_exec.patch_loggers(lambda _: logger)
        sys.modules["__main__"] = _Main()  # type: ignore[assignment]
        self._format("__import__('sys').modules['__main__'].__dict__ = globals()", "start")
        self.names = vars(sys.modules["__main__"])

    def _format(self, code: str, block_id: str) -> None:
        options = {"session": "page", "html": True, "id": block_id}
        # Output bypasses markdown-exec, so anything that it returns is a traceback that `_Reraise`
        # missed, as it would after `logging.disable()`.
        if rendered := markdown_exec.formatter(code, "python", "", options, self.markdown):
            raise StepError(visible_text(rendered))

    def printed(self, limit: int) -> str:
        """What has reached standard output since the last call, by any route."""
        sys.stdout.flush()
        data = self.stdout.read()
        if len(data) > limit:
            raise StepError(f"runaway output: {len(data):,} bytes, and the limit is {limit:,}")
        return data.decode(errors="replace").replace("\r\n", "\n")

    def run_block(self, block: Block, result: Result) -> None:
        result.extras = output.begin(block.code)
        # `from __future__` has to stay first.
        futures = [
            node.end_lineno or 0
            for node in ast.parse(block.code, "<this block>").body
            if isinstance(node, ast.ImportFrom) and node.module == "__future__"
        ]
        at = max(futures, default=0)
        lines = block.code.split("\n")
        self.code_index[f"<code block: id {block.id}>"] = lambda n: n - 1 - (n > at)
        self._format("\n".join([*lines[:at], RESTORE, *lines[at:]]), block.id)
        text = self.printed(MOST_HTML_BYTES if block.html else MOST_TEXT_BYTES)
        result.text = text
        result.recorded = visible_text(text) if block.html else text
        result.recorded += "".join(f"{line}\n" for line in result.extras.recorded)

    def run_value(self, step: Value, result: Result) -> None:
        value = eval(step.expression, self.names)
        spec = eval(f"f{step.format!r}", self.names)  # It may hold a field, as in `.{digits}f`.
        text = NEGATIVE_ZERO.sub("+" if spec.startswith("+") else "", format(value, spec))
        if len(text) > MOST_TEXT_BYTES:
            raise StepError(f"runaway output: the limit is {MOST_TEXT_BYTES:,} characters")
        result.text = text
        result.recorded = None if isinstance(value, output.Version) else text + "\n"

    def run_claim(self, claim: Claim, result: Result) -> None:
        verdict = eval(claim.code, self.names)
        # A tuple, a number or an uncalled method would be true for ever.
        if type(verdict).__name__ not in ("bool", "bool_"):
            kind = type(verdict).__name__
            raise StepError(f"a claim must be True or False, not {kind}: {claim.code}")
        if not verdict:
            raise StepError(f"false claim: {claim.code}")
        result.text = ""

    def locate(self, step: Step, error: BaseException) -> int | None:
        """Which of the block's lines was running."""
        if isinstance(error, SyntaxError) and error.filename == "<this block>":
            return (error.lineno or 1) - 1
        name = f"<code block: id {step.id}>" if isinstance(step, Block) else ""
        frames = traceback.extract_tb(error.__traceback__)
        numbers = [frame.lineno for frame in frames if frame.filename == name and frame.lineno]
        return self.code_index[name](numbers[-1]) if numbers else None


def _describe(step: Step, error: BaseException, root: Path) -> str:
    if isinstance(error, StepError):
        return str(error)
    detail = error.msg if isinstance(error, SyntaxError) else error
    message = f"{type(error).__name__}: {detail}"
    if isinstance(error, SystemExit):
        message = f"SystemExit: the code called sys.exit({error.code!r})"
    for frame in traceback.extract_tb(error.__traceback__):
        path = Path(frame.filename)
        if path.is_relative_to(root) and not {"site-packages", "checked_pages"} & set(path.parts):
            message += f"\n  through {path.relative_to(root).as_posix()}:{frame.lineno}"
    return message if isinstance(step, Block) else f"{message}\n  in `{step.code}`"


def run_steps(session: Session, steps: list[Step], root: Path) -> Iterator[Result]:
    """Run every step, also after a failure, so that one build reports all that is wrong."""
    shown: list[str] = []

    def show(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
        shown.append(f"{category.__name__}: {message}")

    def lost(raised: Any) -> None:
        shown.append(f"{raised.exc_type.__name__}: {raised.exc_value} (in a thread or finaliser)")

    # Noted rather than raised, since the code that warns might catch what is raised.
    warnings.showwarning = show
    threading.excepthook = sys.unraisablehook = lost
    a_block_failed = False
    for step in steps:
        result = Result()
        shown.clear()
        try:
            if isinstance(step, Block):
                session.run_block(step, result)
            elif isinstance(step, Value):
                session.run_value(step, result)
            else:
                session.run_claim(step, result)
            result.error = "\n".join(dict.fromkeys(shown))
        except BaseException as error:
            # The names that a failed block never set are not faults of their own.
            if not (a_block_failed and isinstance(error, NameError)):
                result.error = _describe(step, error, root)
                result.error_at = session.locate(step, error)
            a_block_failed |= isinstance(step, Block)
        session.printed(sys.maxsize)
        yield result
