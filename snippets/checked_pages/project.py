"""A project's settings, and its pages as they are on disk."""

from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path

from checked_pages import inputs, record
from checked_pages.includes import Includes
from checked_pages.jobs import Outcome
from checked_pages.lab_page import scan_notebook
from checked_pages.page import scan
from checked_pages.pieces import Block, Piece, Problem, Result, Step, steps_of


@dataclass(frozen=True)
class Project:
    config_file: Path
    docs: Path
    records: Path
    timeout: float
    preload: tuple[str, ...]
    include_folders: tuple[Path, ...]
    includes_everywhere: bool = False

    @property
    def root(self) -> Path:
        return self.config_file.parent

    def record_path(self, page: str) -> Path:
        return self.records / (page + record.SUFFIX)

    def leftover_records(self, pages: Iterable[str]) -> list[Path]:
        used = {self.record_path(page) for page in pages}
        return sorted(set(self.records.rglob("*" + record.SUFFIX)) - used)


@dataclass
class ScannedPage:
    """A page as it was when scanned. `name` is its path under the docs folder."""

    name: str
    path: Path
    stamp: inputs.Stamp
    text: str
    pieces: list[Piece]
    included: inputs.Stamps = field(default_factory=dict)
    future: Future[Outcome] = field(default_factory=Future)

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix == ".ipynb"

    @property
    def is_current(self) -> bool:
        return inputs.unchanged(self.included | {str(self.path): self.stamp})

    @property
    def steps(self) -> list[Step]:
        return steps_of(self.pieces)

    @property
    def results(self) -> list[Result]:
        return self.future.result().results

    @property
    def program(self) -> list[tuple[object, ...]]:
        """All that decides the results. Prose and line numbers are not in it."""
        return [
            (step.code, step.id, step.html, step.look.get("alt"))
            if isinstance(step, Block)
            else (step.code, type(step))
            for step in self.steps
        ]


def read_page(project: Project, name: str) -> ScannedPage:
    path = project.docs / name
    stamp = inputs.stamp(path)
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        problem = Problem(line, "this is not UTF-8; save it as UTF-8")
        return ScannedPage(name, path, stamp, "", [problem])
    except OSError as error:
        problem = Problem(1, f"cannot be read: {error.strerror}")
        return ScannedPage(name, path, stamp, "", [problem])
    includes = Includes(project.include_folders, project.includes_everywhere)
    pieces = scan_notebook(text) if path.suffix == ".ipynb" else scan(text, includes)
    return ScannedPage(name, path, stamp, text, pieces, includes.stamps)
