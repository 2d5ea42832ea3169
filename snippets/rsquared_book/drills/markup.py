"""The parts of a variant that are the same HTML on screen and on paper."""

from collections.abc import Iterable
from functools import cache
from html import escape

from checked_pages.maths import mathml
from rsquared_book.drills.questions import Block, Equation, Table

ROUNDING = (
    "Keep at least three significant figures as you work. "
    "Two decimal places are enough in an answer."
)

# Variants of a kind repeat most of their formulas.
_mathml = cache(mathml)


def blocks(content: Iterable[Block]) -> str:
    return "".join(map(_block, content))


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Equation):
        first, *rest = block.sides
        sides = [first, *("{}= " + side for side in rest)]
        pieces = " ".join(_mathml(r"\displaystyle " + side) for side in sides)
        return f'<p class="drill-equation">{pieces}</p>'
    return f"<p>{_prose(block)}</p>"


def _prose(text: str) -> str:
    parts = text.split("$")
    return "".join(_mathml(part) if i % 2 else escape(part) for i, part in enumerate(parts))


def _table(table: Table) -> str:
    headings, *rows = table.rows
    head = "".join(f'<th scope="col">{escape(str(cell))}</th>' for cell in headings)
    body = "".join(
        f'<tr><th scope="row">{escape(str(first))}</th>'
        + "".join(f"<td>{escape(str(cell))}</td>" for cell in rest)
        + "</tr>"
        for first, *rest in rows
    )
    return (
        f'<table class="drill-table"><caption>{escape(table.caption)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
