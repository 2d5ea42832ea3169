"""The book's formulas for a reader's own data.

Read a table with `read_file`, `read_table` or `from_columns`, then pass it to `fit` or `score`.
Both return a `Report`. Whatever is wrong with the data or the request raises `DataError`.
"""

from .errors import DataError
from .fitting import fit
from .reading import from_columns, read_file, read_table
from .report import Coefficient, Explanation, Grid, Headline, Match, Note, Report
from .scoring import score
from .table import Column, Table
from .text import to_text

__all__ = [
    "Coefficient",
    "Column",
    "DataError",
    "Explanation",
    "Grid",
    "Headline",
    "Match",
    "Note",
    "Report",
    "Table",
    "fit",
    "from_columns",
    "read_file",
    "read_table",
    "score",
    "to_text",
]
