"""Decide which of a page's blocks give the page's own output in the browser.

The browser skips every block that needs more than numpy. A later block can still run there,
unless it uses a name that a skipped block bound, or whose value a skipped block changed.
"""

import ast
import builtins
import functools
from collections.abc import Iterable

from checked_pages.pieces import Block, Piece
from rsquared_book.browser import effects

# numpy, and the parts of the standard library that behave alike in a browser.
LIBRARIES = {
    *("numpy", "math", "cmath", "statistics", "fractions", "decimal", "random", "itertools"),
    *("functools", "operator", "collections", "dataclasses", "typing", "textwrap", "string", "re"),
}


def runnable_ids(pieces: Iterable[Piece]) -> list[str]:
    # Hidden blocks do not count: the visible ones must work without them, pasted into Python.
    blocks = [piece for piece in pieces if isinstance(piece, Block) and piece.source != "off"]
    verdicts = which_run(tuple(block.code for block in blocks))
    return [block.id for block, runs in zip(blocks, verdicts, strict=True) if runs]


@functools.lru_cache(maxsize=256)
def which_run(blocks: tuple[str, ...]) -> list[bool]:
    page = _Page()
    return [page.add(code) for code in blocks]


class _Page:
    """The names that the blocks so far have left behind."""

    def __init__(self) -> None:
        # Those that have the same value in the browser as in the book.
        self.faithful = {*vars(builtins)}
        self.imported: dict[str, str] = {}
        # A skipped block changed numpy itself, such as how it prints.
        self.diverged = False
        self.functions: dict[str, effects.Function] = {}
        self.looks_up: dict[str, set[str]] = {}
        self.streams: set[str] = set()
        self.sharing: list[set[str]] = []

    def add(self, code: str) -> bool:
        """Take in the next block, and say whether it runs."""
        try:
            tree = ast.parse(code)
            reads, binds = effects.reads_and_binds(tree, self.looks_up)
        except SyntaxError:
            return False  # The gate reports it.
        imports = dict(effects.imports(tree))
        libraries = {path.partition(".")[0] for _, path in effects.imports(tree)}
        runs = reads <= self.faithful and libraries <= LIBRARIES and not self.diverged
        # Importing numpy again changes nothing.
        rebinds = binds - {name for name, _ in imports.items() & self.imported.items()}
        self._learn(tree, rebinds - reads, imports)
        if runs:
            self.faithful |= binds
        else:
            changed = self._changed_by(tree, reads | binds)
            for name in changed & self.imported.keys():
                self.diverged |= self.imported[name].partition(".")[0] in LIBRARIES
            self.faithful -= rebinds | changed
        return runs

    def _learn(self, tree: ast.Module, replaced: set[str], imports: dict[str, str]) -> None:
        for name in replaced:
            for known in (self.imported, self.functions, self.looks_up):
                known.pop(name, None)
        self.streams -= replaced
        self.sharing = [group - replaced for group in self.sharing]
        self.imported |= imports
        for name, value in effects.assignments(tree):
            sources = effects.shared_with(value) - self.imported.keys()
            self.sharing.append({name, *sources})
            if isinstance(value, effects.Function):
                self.functions[name] = value
                self.looks_up[name] = effects.globals_of(value)
            elif sources & self.looks_up.keys():
                self.looks_up[name] = sources & self.looks_up.keys()
            elif effects.is_stream(value) or sources & self.streams:
                self.streams.add(name)

    def _changed_by(self, tree: ast.Module, used: set[str]) -> set[str]:
        modules = set(self.imported)
        changed = effects.changed_in_place(tree, modules) | (used & self.streams)
        for name in used & self.functions.keys():
            function = self.functions[name]
            inside = effects.changed_in_place(function, modules)
            parameters = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
            changed |= inside
            if inside & parameters:
                # It changes an argument, which could be anything that the block has in hand.
                changed |= used - modules - self.functions.keys() - vars(builtins).keys()
        return effects.reach(changed, self._sharing_with)

    def _sharing_with(self, name: str) -> set[str]:
        return set().union(*(group for group in self.sharing if name in group))
