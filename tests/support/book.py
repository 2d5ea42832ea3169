"""The book's own pages, as tests read them."""

import contextlib
import functools
import io
from pathlib import Path

from checked_pages import record
from checked_pages.includes import Includes
from checked_pages.lab_page import scan_notebook
from checked_pages.page import scan
from checked_pages.pieces import Block, Result

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
RECORDS = ROOT / "tests" / "recorded"
PAGES = sorted(path.name for path in DOCS.glob("*.md"))
FRONT_MATTER = {page: (DOCS / page).read_text("utf-8").partition("\n---\n")[0] for page in PAGES}
CHAPTERS = [page for page in PAGES if "\nnotebook: true" in FRONT_MATTER[page]]


@functools.cache
def pieces(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return scan_notebook(text) if page.endswith(".ipynb") else scan(text, Includes([ROOT]))


def visible_blocks(page):
    return [p for p in pieces(page) if isinstance(p, Block) and p.source != "off"]


def recorded(page):
    return record.read(RECORDS / f"{page}.txt")


def unlike_the_record(page, blocks, printed):
    """A message for each of these blocks that printed something other than its record."""
    old, new = recorded(page), record.entries_of(blocks, [Result(recorded=t) for t in printed])
    return [record.describe_change(key, old[key], new[key]) for key in new if new[key] != old[key]]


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
