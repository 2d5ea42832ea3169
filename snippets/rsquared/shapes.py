"""What a cell holds, judged from its shape: the cell with every digit replaced by 0.

A million cells have a few dozen shapes, such as `-0.000,00 €`. Each shape is parsed once and
all its cells are then converted together, so messy numbers are read as fast as clean ones.
"""

import re
import unicodedata
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .precision import Floats, two_product, two_sum

DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
MISSING = frozenset({"", "na", "n/a", "#n/a", "#na", "#nv", "<na>", "nan", "null"})

_UNIT = r"%|[A-Z]{0,2}[$¢£¥₠-₿]|EUR|USD|GBP|CHF|JPY|kr\.?|zł|Kč"
_DECORATED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_UNIT})? ?(?P<inner_sign>[-+(]?)"
    rf"(?P<body>[0.,](?:[0.,' ]*[0.,])?)(?:[eE](?P<exponent>[-+]?0{{1,4}}))?"
    rf" ?(?P<after>{_UNIT})?(?P<close>\)?)"
)
_DATE_OR_TIME = re.compile(
    r"(0{1,4}([-/.])(00?|[^\W\d]{3})\2(0{1,4})|0000-00|00?:00(:00)?)([ T.,].*)?"
)
_PLAIN_SIGNS = str.maketrans("−–’", "--'")
# A double holds any whole number of this many digits exactly.
_EXACT_DIGITS = 15
_LARGEST_POWER = 200


class Form(NamedTuple):
    """How a cell is written, leaving aside its digits."""

    kind: Literal["number", "missing", "date", "word"]
    mark: str = ""  # the decimal mark that the cell implies, if any
    doubtful: bool = False  # as in 1,234, where the mark may separate thousands instead
    unit: str = ""


class Shape(NamedTuple):
    form: Form
    negative: bool = False
    digits: int = 0  # before any exponent
    decimals: int = 0
    negative_exponent: bool = False


def tidy(cell: str) -> str:
    """A cell without its quotes, stray spaces and invisible differences."""
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        cell = cell[1:-1].replace('""', '"')
    return unicodedata.normalize("NFC", " ".join(cell.replace("\ufeff", "").split()))


def form_of(cell: str) -> Form:
    return parse_shape(cell.encode().translate(DIGITS_TO_ZERO)).form


@lru_cache(maxsize=4096)
def parse_shape(shape: bytes) -> Shape:
    text = tidy(shape.decode()).translate(_PLAIN_SIGNS)
    if text.casefold() in MISSING:
        return Shape(Form("missing"))
    return _number(text) or Shape(Form("date" if _DATE_OR_TIME.fullmatch(text) else "word"))


def _number(text: str) -> Shape | None:
    # Accounts write a negative amount in brackets.
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].strip()
    parts = _DECORATED.fullmatch(text)
    if not parts or "0" not in parts["body"]:
        return None
    sign, body, exponent = parts["sign"] + parts["inner_sign"], parts["body"], parts["exponent"]
    if len(sign) > 1 or (sign == "(") != bool(parts["close"]):
        return None
    marks = [mark for mark in ".," if _is_written_with(mark, body, grouped=not exponent)]
    if not marks:
        return None
    # Where both readings are possible, start from the one without thousands.
    mark = marks[0] if len(marks) == 1 else next((m for m in marks if m in body), "")
    unit = (parts["before"] or "") + (parts["after"] or "")
    return Shape(
        Form("number", mark, doubtful=bool(mark) and len(marks) == 2, unit=unit),
        negative=sign in ("-", "("),
        digits=body.count("0"),
        decimals=len(body.partition(mark)[2]) if mark else 0,
        negative_exponent="-" in (exponent or ""),
    )


def _is_written_with(mark: str, body: str, grouped: bool) -> bool:
    whole, _, decimals = body.partition(mark)
    if decimals.strip("0"):
        return False
    # Groups of three, or India's groups of two before the last three.
    groups = r"0{1,3}([.,' ])000(\1(000))*|00?(,00)+,000"
    return not whole.strip("0") or (grouped and bool(re.fullmatch(groups, whole)))


def values_of(cells: NDArray[np.uint8], shape: bytes) -> Floats:
    """The numbers in cells of one shape, given as a row of bytes each."""
    parsed = parse_shape(shape)
    places = [place for place, byte in enumerate(shape) if byte == ord("0")]
    mantissa, exponent = places[: parsed.digits], places[parsed.digits :]
    if parsed.digits <= _EXACT_DIGITS and not exponent:
        values = _whole_numbers(cells, mantissa) / float(10**parsed.decimals)
    else:
        powers = _whole_numbers(cells, exponent) * (-1 if parsed.negative_exponent else 1)
        values = _long_numbers(cells, mantissa, powers - parsed.decimals)
    return -values if parsed.negative else values


def _whole_numbers(cells: NDArray[np.uint8], places: list[int]) -> Floats:
    numbers = np.zeros(len(cells))
    for place in places:
        numbers *= 10
        numbers += cells[:, place] - ord("0")
    return numbers


def _long_numbers(cells: NDArray[np.uint8], mantissa: list[int], powers: Floats) -> Floats:
    """mantissa × 10^power, worked to about 100 bits so that it is rounded only once."""
    head, tail = mantissa[:_EXACT_DIGITS], mantissa[_EXACT_DIGITS : 2 * _EXACT_DIGITS]
    high, error = two_product(_whole_numbers(cells, head), np.array(float(10 ** len(tail))))
    high, low = two_sum(high, _whole_numbers(cells, tail) + error)
    index = np.clip(powers, -_LARGEST_POWER, _LARGEST_POWER).astype(np.intp) + _LARGEST_POWER
    ten_high, ten_low = (part[index] for part in _powers_of_ten())
    product, error = two_product(high, ten_high)
    values: Floats = product + (error + high * ten_low + low * ten_high)
    extreme = (abs(powers) > _LARGEST_POWER) | (len(mantissa) > 2 * _EXACT_DIGITS)
    for row in np.flatnonzero(extreme):
        values[row] = float(cells[row, mantissa].tobytes() + b"e%d" % powers[row])
    return values


@cache
def _powers_of_ten() -> tuple[Floats, Floats]:
    exact = [Fraction(10) ** power for power in range(-_LARGEST_POWER, _LARGEST_POWER + 1)]
    errors = [power - Fraction(float(power)) for power in exact]
    return np.array(exact, float), np.array(errors, float)
