"""Problems -> the text that a failed build prints."""

import os
from collections.abc import Sequence
from pathlib import Path

from checked_pages.pieces import Problem

Located = tuple[Path, Problem]


def shown(path: Path) -> str:
    """The path as one would type it from here."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def accept_command(config_file: Path) -> str:
    option = "" if shown(config_file) == "mkdocs.yml" else f" -f {shown(config_file)}"
    return "python -m checked_pages accept" + option


def report(problems: Sequence[Located], config_file: Path) -> str:
    count = f"{len(problems)} problem{'s' * (len(problems) != 1)}"
    entries = [f"{shown(path)}:{problem.line}: {problem.message}" for path, problem in problems]
    if any(problem.drift for _, problem in problems):
        entries.append(f"If the new results are right, run: {accept_command(config_file)}")
    return "\n\n".join([f"checked-pages found {count}", *entries])


def annotate(problems: Sequence[Located]) -> None:
    """On GitHub Actions, mark each problem on its line of the pull request."""
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    for path, problem in problems:
        title = "Drift" if problem.drift else "Error"
        file = _escape(shown(path)).replace(":", "%3A").replace(",", "%2C")
        print(f"::error file={file},line={problem.line},title={title}::{_escape(problem.message)}")


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
