"""A reader who pastes a page's blocks into plain Python sees what the page shows."""

import subprocess
import sys

import pytest

from checked_pages import record
from checked_pages.pieces import Result
from support.book import PAGES, RECORDS, visible_blocks
from support.plain_python import WITHOUT_OUR_PACKAGES

BETWEEN = "-- next block --"


@pytest.mark.parametrize("page", [page for page in PAGES if visible_blocks(page)])
def test_visible_blocks_print_what_is_recorded(page, tmp_path):
    blocks = visible_blocks(page)
    # The one exception is the manual of our own package.
    script = "" if page == "command.md" else WITHOUT_OUR_PACKAGES
    script += f"\nprint({BETWEEN!r})\n".join(b.code for b in blocks)
    command = [sys.executable, "-I", "-X", "utf8", "-"]
    done = subprocess.run(
        command, input=script, cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    printed = [Result(recorded=text) for text in done.stdout.split(BETWEEN + "\n")]
    entries = record.entries_of(blocks, printed)
    recorded = record.read(RECORDS / f"{page}.txt")
    assert entries == {key: recorded[key] for key in entries}
    assert not list(tmp_path.iterdir())
