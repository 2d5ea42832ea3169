"""The MkDocs events that this book needs beyond `checked-pages`."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin

from checked_pages.output import version

LIBRARIES = ("numpy", "scipy", "pandas", "statsmodels", "scikit-learn", "matplotlib")


class Book(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    def on_config(self, config: MkDocsConfig) -> None:
        versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
        config.copyright = f"Computed with {versions}."
