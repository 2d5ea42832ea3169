"""The MkDocs events that this book needs beyond `checked-pages`."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.pages import Page

from checked_pages.output import version
from checked_pages.plugin import CheckedPages
from rsquared_book import runtime
from rsquared_book.browser.publish import page_tag, publish
from rsquared_book.browser.runnable import runnable_ids

LIBRARIES = ("numpy", "scipy", "pandas", "statsmodels", "scikit-learn", "matplotlib")


class Book(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    def on_config(self, config: MkDocsConfig) -> None:
        versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
        config.copyright = f"Computed with {versions}."
        self.has_python = runtime.has_python()

    def on_post_page(self, markup: str, /, *, page: Page, config: MkDocsConfig) -> str:
        checker = config.plugins["checked-pages"]
        assert isinstance(checker, CheckedPages)
        checked = checker.pages.get(page.file.src_uri)
        if not checked or checked.is_notebook:
            return markup
        tag = page_tag(runnable_ids(checked.pieces), self.has_python)
        return markup.replace("</head>", f"{tag}</head>", 1)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self.has_python:
            publish(Path(config.site_dir))
