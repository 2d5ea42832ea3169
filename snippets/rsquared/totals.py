"""Refuse a row of totals. Read as data, it lies far from the rest and drives R² towards 1."""

import re
from collections.abc import Sequence

import numpy as np

from .cells import Block
from .errors import LARGEST, DataError, quoted
from .table import Column

_LAST_ROWS = 3
_PLAIN_TOTAL = re.compile(r"(grand |sub-?)?totals?\W*", re.I)
_TOTAL = re.compile(r"(grand )?(totals?|totaal|totale|sum|summe|gesamt|all)\b.{0,12}", re.I)
_MEAN = re.compile(r"(mean|average|avg|mittelwert|moyenne)\W*", re.I)


def refuse_totals(columns: Sequence[Column], last_block: Block) -> None:
    for row in range(-min(_LAST_ROWS, len(last_block.rows)), 0):
        cells = [last_block.text(place, row) for place in range(len(columns))]
        if _is_summary(columns, cells, row):
            raise DataError(
                f"Row {last_block.rows[row]}, which starts {quoted(' '.join(cells[:3]).strip())}, "
                "looks like totals or means of the rows above it, and would distort the fit. "
                "Delete it, or move it to the top of the data if it is a real observation."
            )


def _is_summary(columns: Sequence[Column], cells: list[str], row: int) -> bool:
    numeric = [c.values for c in columns if c.kind == "number" and abs(c.values[row]) < LARGEST]
    sums = means = 0
    for values in numeric:
        above, value = values[:row], values[row]
        above = above[abs(above) < LARGEST]
        # Totals are often shown rounded. In 1, 2, 3 the last is the sum by chance.
        if np.count_nonzero(above) > 2:
            sums += abs(above.sum() - value) <= 1e-3 * abs(value) and abs(value) > abs(above).max()
            means += abs(above.mean() - value) <= 1e-2 * abs(value)
    labels = [cell for cell, c in zip(cells, columns, strict=True) if not _repeats(c, cell)]
    return bool(
        (sums > 1 and 2 * sums > len(numeric) and len(numeric[0]) + row > 3)
        or (sums and any(map(_TOTAL.fullmatch, labels)))
        or (means and any(map(_MEAN.fullmatch, labels)))
        or (row == -1 and any(map(_PLAIN_TOTAL.fullmatch, labels)))
    )


def _repeats(column: Column, cell: str) -> bool:
    """Among poor, average and good, "average" is a level and no summary."""
    return cell in column.levels and bool(np.sum(column.values == column.levels.index(cell)) > 1)
