"""Everything public. The package offers these names itself, importing them on first use."""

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
