"""Which package may import which, and which files may import MkDocs."""

import ast

import pytest

from support.book import ROOT

SOURCES = ROOT / "snippets"


def imported(node):
    """The top-level packages that this code imports when it runs, in functions too."""
    if isinstance(node, ast.Import):
        return {alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, ast.ImportFrom):
        return set() if node.level else {node.module.partition(".")[0]}
    only_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    children = node.orelse if only_for_types else ast.iter_child_nodes(node)
    return set().union(*map(imported, children))


def importers(package):
    return {
        path.relative_to(SOURCES).as_posix()
        for path in SOURCES.rglob("*.py")
        if package in imported(ast.parse(path.read_bytes()))
    }


@pytest.mark.parametrize("package", ["checked_pages", "rsquared", "rsquared_book"])
def test_only_the_book_imports_another_of_our_packages(package):
    folders = {file.partition("/")[0] for file in importers(package)}
    assert folders | {package} == {"rsquared_book", package}


def test_only_the_plugins_and_the_commands_import_mkdocs():
    assert importers("mkdocs") == {
        "checked_pages/plugin.py",
        "checked_pages/__main__.py",
        "checked_pages/replay.py",  # The command that a record gives when it runs as a doctest.
        "rsquared_book/plugin.py",
        "rsquared_book/cli.py",
    }
