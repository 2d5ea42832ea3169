"""Has pages run, and knows which of them an edit has put out of date."""

from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path

from checked_pages import inputs
from checked_pages.jobs import Job, Outcome
from checked_pages.preload import imports_of
from checked_pages.project import Project, ScannedPage, read_page
from checked_pages.workers import Workers

NOTEBOOK_LIBRARIES = ("IPython.core.interactiveshell", "matplotlib.pyplot")


class Gate:
    """Runs pages, and reuses a page's last results while nothing that it read has changed.

    `mkdocs build` starts pages once, so only `mkdocs serve` ever reuses a result.
    """

    def __init__(self) -> None:
        self._workers = Workers()
        self._last: dict[str, ScannedPage] = {}
        self._setting: object = None
        self._snippets: inputs.Stamps = {}
        # Replaced whole, since the watcher's thread reads it.
        self._seen: tuple[Sequence[Path], inputs.Stamps, Sequence[ScannedPage]] = (), {}, ()

    def start(self, project: Project, names: Sequence[str]) -> dict[str, ScannedPage]:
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
            if old and old.is_current:
                page = replace(old, future=Future())
            else:
                page = read_page(project, name)
            self._last[name] = page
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
    def _job(project: Project, page: ScannedPage) -> Job:
        wanted = (*project.preload, *imports_of(page.steps))
        wanted += NOTEBOOK_LIBRARIES if page.is_notebook else ()
        return Job(page.steps, page.is_notebook, project.root, project.timeout, wanted)

    @staticmethod
    def _still_holds(old: ScannedPage, new: ScannedPage) -> bool:
        if not old.future.done() or old.program != new.program:
            return False
        outcome = old.future.result()
        # Installing the missing library would change no file that the page read.
        failed = any(result.error.startswith(("Module", "Import")) for result in outcome.results)
        return outcome.inputs is not None and not failed and inputs.unchanged(outcome.inputs)

    def wait_unless_edited(self, page: ScannedPage) -> None:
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
