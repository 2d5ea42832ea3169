"""The files that are published beside a page, and the addresses that its blocks print."""

import html
import posixpath
import re
from collections.abc import Callable
from urllib.parse import quote

from checked_pages import output
from checked_pages.notebook import to_notebook
from checked_pages.project import ScannedPage
from checked_pages.render import Rendering

ADDRESS = re.compile(rf"({output.ATTACHMENT}|{output.LINK})([^\"'\s<>&#\\]+)")


def folder_of(page: ScannedPage) -> str:
    """Where the page's attachments go, from the top of the site."""
    return f"assets/pages/{posixpath.splitext(page.name)[0]}/"


def _notebook_name(page: ScannedPage) -> str:
    return f"{page.path.stem}.ipynb"


def from_blocks(page: ScannedPage) -> dict[str, str]:
    """The text of each file that the page's blocks attached, by its name."""
    return {
        name: text for result in page.results for name, text in result.extras.attachments.items()
    }


def notebook(page: ScannedPage, address_of: Callable[[str], str]) -> dict[str, str]:
    """The notebook that a reader downloads, by its name. An authored one goes as it is."""
    text = page.text if page.is_notebook else to_notebook(page.pieces, page.results, address_of)
    return {_notebook_name(page): text}


def add_download_link(content: str, page: ScannedPage, rendering: Rendering) -> str:
    """Offer the page's notebook under its title, or first if it has none."""
    address = html.escape(output.ATTACHMENT + quote(_notebook_name(page)))
    link = f'<a href="{address}" download>Download as notebook</a>'
    held = rendering.hold(f'<p class="checked-download">{link}</p>', "div")
    return content.replace("</h1>", f"</h1>{held}", 1) if "</h1>" in content else held + content
