"""Scans pages, has them run, and says what is wrong with them."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from pathlib import Path

from checked_pages import inputs, record
from checked_pages.includes import Includes
from checked_pages.jobs import Job, Outcome
from checked_pages.lab_page import scan_notebook
from checked_pages.page import scan_with
from checked_pages.pieces import Block, Piece, Problem, Result, Step, steps_of
from checked_pages.preload import imports_of
from checked_pages.render import formula_problems
from checked_pages.workers import Workers

NOTEBOOK_LIBRARIES = ("IPython.core.interactiveshell", "matplotlib.pyplot")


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
class Page:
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


def read_page(project: Project, name: str) -> Page:
    path = project.docs / name
    stamp = inputs.stamp(path)
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return Page(name, path, stamp, "", [Problem(line, "this is not UTF-8; save it as UTF-8")])
    except OSError as error:
        return Page(name, path, stamp, "", [Problem(1, f"cannot be read: {error.strerror}")])
    includes = Includes(project.include_folders, project.includes_everywhere)
    pieces = scan_notebook(text) if path.suffix == ".ipynb" else scan_with(text, includes)
    return Page(name, path, stamp, text, pieces, includes.stamps)


def errors(project: Project, page: Page) -> Iterator[Problem]:
    """What has to be fixed, and cannot be accepted."""
    yield from (piece for piece in page.pieces if isinstance(piece, Problem))
    for step, result in zip(page.steps, page.results, strict=True):
        if result.error:
            lines = step.code_lines if isinstance(step, Block) else ()
            at = result.error_at
            line = lines[at] if at is not None and at < len(lines) else step.line
            yield Problem(line, result.error)
        # MkDocs checks the links in Markdown, but never sees those that a block prints.
        for target in result.extras.links:
            if not (project.docs / target.partition("#")[0]).is_file():
                yield Problem(step.line, f"links to {target}, which is not under the docs folder")
    yield from formula_problems(page.pieces, page.results)


def problems(project: Project, page: Page) -> list[Problem]:
    found = list(errors(project, page))
    path = project.record_path(page.name)
    # A fence that could not be read would otherwise also be reported as removed.
    if not any(isinstance(piece, Problem) for piece in page.pieces):
        try:
            found += record.drift(page.steps, page.results, record.read(path))
        except record.RecordError as error:
            found.append(Problem(1, f"its record, {path.name}, {error}", drift=True))
    return sorted(found, key=lambda problem: (problem.line, problem.message))


class Gate:
    """Runs pages, and reuses a page's last results while nothing that it read has changed.

    `mkdocs build` starts pages once, so only `mkdocs serve` ever reuses a result.
    """

    def __init__(self) -> None:
        self._workers = Workers()
        self._last: dict[str, Page] = {}
        self._setting: object = None
        self._snippets: inputs.Stamps = {}
        # Replaced whole, since the watcher's thread reads it.
        self._seen: tuple[Sequence[Path], inputs.Stamps, Sequence[Page]] = (), {}, ()

    def start(self, project: Project, names: Sequence[str]) -> dict[str, Page]:
        if not self._workers.alive:
            self._workers.close()
            self._workers = Workers()
        # Python files are tracked as pages import them. Data can be read behind Python's back,
        # and a new file can change what an import or a directory listing finds.
        snippets = self._snippets = inputs.stamp_folder(project.root / "snippets")
        setting = project, {path: path.endswith(".py") or at for path, at in snippets.items()}
        seen = snippets | inputs.stamp_folder(project.docs) | inputs.stamp_folder(project.records)
        last = self._last if setting == self._setting else {}
        self._setting, self._last = setting, {}
        for name in names:
            old = last.get(name)
            page = replace(old, future=Future()) if old and old.is_current else None
            page = self._last[name] = page or read_page(project, name)
            if old and self._still_holds(old, page):
                page.future = old.future
            elif page.steps:
                page.future = self._workers.submit(self._job(project, page))
            else:
                page.future.set_result(Outcome([], {}))
        folders = project.root / "snippets", project.docs, project.records
        self._seen = folders, seen, list(self._last.values())
        return self._last

    @staticmethod
    def _job(project: Project, page: Page) -> Job:
        wanted = (*project.preload, *imports_of(page.steps))
        wanted += NOTEBOOK_LIBRARIES if page.is_notebook else ()
        return Job(page.steps, page.is_notebook, project.root, project.timeout, wanted)

    @staticmethod
    def _still_holds(old: Page, new: Page) -> bool:
        if not old.future.done() or old.program != new.program:
            return False
        outcome = old.future.result()
        failed = any(result.error.startswith(("Module", "Import")) for result in outcome.results)
        return outcome.inputs is not None and not failed and inputs.unchanged(outcome.inputs)

    def wait_unless_edited(self, page: Page) -> None:
        """An author who mends an endless loop should not have to sit out its time limit."""
        while not wait([page.future], timeout=0.1).done:
            if not (page.is_current and inputs.unchanged(self._snippets)):
                self._workers.drop(page.future, "stopped, because a file has been saved since")

    def changes(self) -> inputs.Stamps:
        """The files that have changed since the last `start`, or since its pages read them."""
        folders, seen, pages = self._seen
        now: inputs.Stamps = {}
        for folder in folders:
            now |= inputs.stamp_folder(folder)
        changed = {path: now.get(path) for path in now | seen if now.get(path) != seen.get(path)}
        for page in pages:
            read = page.future.result().inputs if page.future.done() else None
            for path, old in (page.included | (read or {})).items():
                if path not in now and (new := inputs.stamp(path)) != old:
                    changed[path] = new
        return changed

    def close(self) -> None:
        self._workers.close()
