"""The book's own pages, as tests read them."""

import contextlib
import functools
import io
from pathlib import Path

from checked_pages.lab_page import scan_notebook
from checked_pages.page import scan
from checked_pages.pieces import Block

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
RECORDS = ROOT / "tests" / "recorded"
PAGES = sorted(path.name for path in DOCS.glob("*.md"))
FRONT_MATTER = {page: (DOCS / page).read_text("utf-8").partition("\n---\n")[0] for page in PAGES}
CHAPTERS = [page for page in PAGES if "\nnotebook: true" in FRONT_MATTER[page]]


@functools.cache
def pieces(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return scan_notebook(text) if page.endswith(".ipynb") else scan(text, [ROOT])


def visible_blocks(page):
    return [p for p in pieces(page) if isinstance(p, Block) and p.source != "off"]


@functools.cache
def variables(page):
    """The names that a page's visible blocks leave behind, run as plain Python."""
    import matplotlib

    matplotlib.use("Agg")
    names = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()):
        for block in visible_blocks(page):
            exec(block.code, names)
    return names
