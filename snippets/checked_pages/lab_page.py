"""An authored notebook as a page: its pieces, its executed copy, and its tidied HTML."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from checked_pages.page import repeated_ids, scan
from checked_pages.pieces import Block, Formula, Piece, Problem, Result, Step, steps_of
from checked_pages.render import Rendering, problem_html, reveal

SOURCE_KEY = re.compile(r'(?<!\\)"source"\s*:')
PLAIN_PYTHON_FENCE = re.compile(r"^[ \t>]*(?:```+|~~~+) *py(?:thon)?3?(?= *$)", re.M | re.I)


def _cells(text: str) -> Iterator[tuple[dict[str, Any], str, int]]:
    """Each cell, its source, and the line of the file on which that source opens."""
    keys = [text.count("\n", 0, key.start()) + 1 for key in SOURCE_KEY.finditer(text)]
    for cell, line in zip(json.loads(text)["cells"], keys, strict=False):
        yield cell, "".join(cell["source"]), line


def _scan_markdown(source: str, line: int) -> list[Piece]:
    # Jupyter's fences are only ever shown, so they need not say so.
    source = PLAIN_PYTHON_FENCE.sub(r'\g<0> exec="off"', source)
    # Leading newlines give the pieces their lines in the notebook's file.
    return scan("\n" * line + source)


def scan_notebook(text: str) -> list[Piece]:
    pieces: list[Piece] = []
    try:
        cells = list(_cells(text))
    except (ValueError, KeyError, TypeError) as error:
        return [Problem(getattr(error, "lineno", 1), f"this is not a notebook: {error}")]
    for number, (cell, source, line) in enumerate(cells, 1):
        if cell.get("cell_type") == "code":
            code_lines = tuple(range(line + 1, line + 2 + source.count("\n")))
            look = {k: v for k, v in cell.get("metadata", {}).items() if k == "alt"}
            pieces.append(Block(line, cell.get("id", str(number)), source, code_lines, look=look))
            continue
        for piece in _scan_markdown(source, line):
            if steps_of([piece]):
                assert isinstance(piece, Step | Formula)
                message = "values, claims and fences do not run in a notebook; use a code cell"
                pieces.append(Problem(piece.line, message))
            elif isinstance(piece, Formula | Problem):
                pieces.append(piece)
    return [*pieces, *repeated_ids(pieces)]


def front_matter(text: str) -> dict[str, str]:
    """A notebook gives its description in its metadata, as a page does in its front matter."""
    try:
        return {"description": json.loads(text)["metadata"]["description"]}
    except (ValueError, KeyError, TypeError):
        return {}


def executed_copy(
    text: str, results: list[Result], problems: list[Problem], rendering: Rendering
) -> str:
    """The notebook with its outputs, typeset maths and any problems, for mkdocs-jupyter."""
    remaining = iter(results)
    cells: list[dict[str, Any]] = []

    def add(cell_type: str, source: str, **more: Any) -> None:
        cell = {"cell_type": cell_type, "id": f"c{len(cells)}", "metadata": {}, "source": source}
        cells.append(cell | more)

    def add_problems(before: float) -> None:
        while problems and problems[0].line < before:
            add("markdown", rendering.hold(problem_html(problems.pop(0))))

    problems = sorted(problems, key=lambda problem: problem.line)
    # With problems and no results, the file may not be a notebook at all.
    authored = () if problems and not results else _cells(text)
    for cell, source, line in authored:
        add_problems(before=line)
        if cell.get("cell_type") == "code":
            add("code", source, outputs=next(remaining).outputs, execution_count=None)
        elif cell.get("cell_type") == "markdown":
            pieces = [piece for piece in _scan_markdown(source, line) if not steps_of([piece])]
            images = {key: cell[key] for key in cell.keys() & {"attachments"}}
            add("markdown", reveal(rendering.markdown(pieces, [], [])).strip(), **images)
    add_problems(before=float("inf"))
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def tidy(markup: str) -> str:
    """Keep the cells' content and drop JupyterLab's styles, scripts and prompts."""
    from bs4 import BeautifulSoup  # Only a site with a notebook pays for this import.

    # Cut before parsing: there is over half a megabyte of it.
    markup = re.sub(r"<(style|script)\b.*?</\1>", "", markup, flags=re.DOTALL)
    kept = []
    content = ".jp-RenderedMarkdown, .highlight-ipynb pre, .jp-OutputArea-output"
    for element in BeautifulSoup(markup, "html.parser").select(content):
        for anchor in element.select("a.anchor-link"):
            anchor.attrs |= {"class": "headerlink", "title": "Permanent link"}
        for table in element.select("table"):
            table.attrs = {}
        inside = element.decode_contents()
        if element.name == "pre":
            kept.append(f'<div class="highlight"><pre><code>{inside}</code></pre></div>')
        elif "jp-RenderedText" in element.get_attribute_list("class"):
            text = html.escape(element.get_text().strip("\n"))
            kept.append(f'<div class="checked-output"><pre><samp>{text}</samp></pre></div>')
        else:
            # The HTML parser lower-cases attribute names, and browsers restore SVG's.
            kept.append(inside)
    return "\n".join(kept)
