"""What is wrong with a page that has run."""

from collections.abc import Iterator

from checked_pages import record
from checked_pages.pieces import Block, Problem
from checked_pages.project import Project, ScannedPage
from checked_pages.render import formula_problems


def errors(project: Project, page: ScannedPage) -> Iterator[Problem]:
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


def problems(project: Project, page: ScannedPage) -> list[Problem]:
    """The errors and the drift, in the order of their lines."""
    found = list(errors(project, page))
    path = project.record_path(page.name)
    # A fence that could not be read would otherwise also be reported as removed.
    if not any(isinstance(piece, Problem) for piece in page.pieces):
        try:
            found += record.drift(page.steps, page.results, record.read(path))
        except record.RecordError as error:
            found.append(Problem(1, f"its record, {path.name}, {error}", drift=True))
    return sorted(found, key=lambda problem: (problem.line, problem.message))
