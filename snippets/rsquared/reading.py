"""Turn a file, its bytes, pasted text or columns in memory into a Table."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TextIO

import numpy as np

from .cells import read_blocks
from .columns import ColumnReader
from .errors import MAX_BYTES, MAX_CELLS, MAX_ROWS, DataError, check_limit, quoted
from .layout import Layout, describe, find_layout
from .shapes import Form
from .table import Column, Table

_SAMPLE_LINES = 200
_SMALLER = "Use a sample of the rows, or keep only the columns you need."
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook (.xlsx or .ods) or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (.xls)",
    b"\x1f\x8b": "a compressed file",
    b"PAR1\x15": "a Parquet file",
    b"%PDF-": "a PDF",
}
_TOTAL = re.compile(r"(grand |sub-?)?(totals?|totaal|totale|sum|summe|gesamt)\b.{0,12}", re.I)
_MEAN = re.compile(r"(mean|average|avg|mittelwert|moyenne)\W*", re.I)


def read_file(path: str | PathLike[str]) -> Table:
    """Read a table from a file of comma-, semicolon- or tab-separated text."""
    file = Path(path)
    try:
        check_limit(file.stat().st_size, MAX_BYTES, "bytes", _SMALLER)
        with file.open("rb") as stream:
            # A pipe has no size to check beforehand.
            data = stream.read() if file.is_file() else stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(f"Cannot open {file}: {error.strerror}. Check the path.") from None
    return read_table(data)


def read_table(data: bytes | str) -> Table:
    """Read a table from the bytes of a file, or from text such as pasted cells."""
    check_limit(len(data), MAX_BYTES, "bytes", _SMALLER)
    if isinstance(data, str):
        data, encoding = data.encode(errors="replace"), "utf_8"
    else:
        encoding = _encoding(data)
    stream = io.TextIOWrapper(io.BytesIO(data), encoding.replace("utf_8", "utf_8_sig"))
    try:
        layout = find_layout(list(islice(stream, _SAMPLE_LINES)))
        rows = max(data.count(b"\n"), data.count(b"\r")) - layout.lines_above
        check_limit(rows, MAX_ROWS, "rows", _SMALLER)
        check_limit(rows * len(layout.names), MAX_CELLS, "cells", _SMALLER)
        stream.seek(0)
        for _ in range(layout.lines_above):
            stream.readline()
        return _read_body(stream, layout)
    except UnicodeDecodeError:
        raise _not_text("damaged or in a mixture of encodings") from None


def from_columns(columns: Mapping[str, Iterable[object]]) -> Table:
    """Make a table from lists or arrays of one length. None and NaN are missing values."""
    cells = {str(name): list(values) for name, values in columns.items()}
    if len({len(values) for values in cells.values()}) != 1:
        raise DataError("Give one or more columns, all of the same length.")
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(
        ["NA" if cell is None else cell for cell in row]
        for row in zip(*cells.values(), strict=True)
    )
    stream.seek(0)
    return _read_body(stream, Layout(",", list(cells), 0, 0, 0, has_title=False))


def _encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    for signature, description in _NOT_TEXT.items():
        if data.startswith(signature):
            raise _not_text(description)
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise _not_text("not text in UTF-8, UTF-16 or Windows-1252")
    return match.encoding


def _not_text(description: str) -> DataError:
    return DataError(f"This file is {description}. Save the table as CSV (UTF-8) and use that.")


def _read_body(stream: TextIO, layout: Layout) -> Table:
    readers = [ColumnReader(name, place) for place, name in enumerate(layout.names)]
    codes: dict[Form, int] = {}
    rows = []
    for block in read_blocks(stream, layout):
        rows.append(block.rows)
        active = [reader for reader in readers if not reader.is_free_text]
        values, forms = block.convert([reader.place for reader in active], codes)
        for reader, its_values, its_forms in zip(active, values, forms, strict=True):
            reader.add(block, its_values, its_forms, list(codes))
    if not rows:
        raise DataError("There are names but no rows of data. Add the rows below the names.")

    # A column's own cells settle 1,234 first, then the other columns. Failing both, programs
    # that separate cells with commas write decimals with points.
    marks = set().union(*(reader.marks for reader in readers))
    file_mark = marks.pop() if len(marks) == 1 else "." if layout.separator == "," else None
    has_header = layout.header_row is not None
    row_names = readers[0] if has_header and not layout.names[0] else None
    columns = [reader.finish(list(codes), file_mark, reader is row_names) for reader in readers]
    last_cells = [block.text(reader.place, -1) for reader in readers]
    _refuse_totals(columns, last_cells, int(block.rows[-1]))
    return Table(tuple(columns), np.concatenate(rows), tuple(describe(layout)), has_header)


def _refuse_totals(columns: list[Column], last_cells: list[str], row: int) -> None:
    """A row of totals read as data lies far from the rest, and drives R² towards 1."""
    is_sum, is_mean = [], []
    for column in columns:
        if column.kind == "number" and abs(column.values[-1]) > 0:
            above, last = column.values[:-1], column.values[-1]
            above = above[np.isfinite(above)]
            # Totals are often shown rounded.
            if len(above) > 1 and abs(last) < 1e300:
                is_sum.append(abs(above.sum() - last) <= 1e-3 * abs(last))
                is_mean.append(abs(above.mean() - last) <= 1e-2 * abs(last))
    labels = [
        cell
        for cell, column in zip(last_cells, columns, strict=True)
        if not _repeats(column, cell)
        and ((_TOTAL.fullmatch(cell) and any(is_sum)) or (_MEAN.fullmatch(cell) and any(is_mean)))
    ]
    # In 1, 2, 3 the last is the sum by chance, so without a label it takes more evidence.
    if labels or (len(is_sum) > 1 and all(is_sum) and max(len(c.values) for c in columns) > 4):
        label = f" ({quoted(labels[0])})" if labels else ""
        raise DataError(
            f"Row {row}{label} holds the totals or means of the rows above it, which would "
            "distort the fit. Delete it, or move it up if it is a real observation."
        )


def _repeats(column: Column, cell: str) -> bool:
    """Among poor, average and good, "average" is a level and no summary."""
    return cell in column.levels and np.sum(column.values == column.levels.index(cell)) > 1
