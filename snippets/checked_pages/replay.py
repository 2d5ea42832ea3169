"""What the record files call when they are run as doctests, from the project's folder."""

import atexit
import functools

from mkdocs.config import load_config

from checked_pages import checks, record
from checked_pages.gate import Gate
from checked_pages.plugin import project_of
from checked_pages.project import Project
from checked_pages.report import report


class Replay:
    def __init__(self, entries: record.Entries) -> None:
        self._entries = entries

    def block(self, block_id: str) -> None:
        print(self._entries[record.block_key(block_id)], end="")

    def value(self, code: str) -> None:
        print(self._entries[record.value_key(code)], end="")


@functools.cache
def _open(config_file: str) -> tuple[Project, Gate]:
    project = project_of(load_config(config_file))
    gate = Gate()
    atexit.register(gate.close)
    return project, gate


def replay(name: str, config_file: str = "mkdocs.yml") -> Replay:
    """Run a page afresh. Its errors and false claims fail the doctest."""
    project, gate = _open(config_file)
    page = gate.start(project, [name])[name]
    if errors := [(page.path, error) for error in checks.errors(project, page)]:
        raise AssertionError(report(errors, project.config_file))
    return Replay(record.entries_of(page.steps, page.results))
