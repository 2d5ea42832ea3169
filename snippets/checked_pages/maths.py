"""TeX -> MathML."""

import html
import re

from math_core import LatexError, LatexToMathML

__all__ = ["LatexError", "mathml", "plain_text", "value_as_tex"]

_CONVERTER = LatexToMathML(fancy_error=False)
_NUMBER = re.compile(r"(?P<digits>[-+]?\d[\d,]*\.?\d*)(?:[eE](?P<power>[-+]?\d+))?(?P<percent>%?)")
_TEXT_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "%$#&_{}"}
    # math-core has no way to write these three inside \text, so their look-alikes stand in.
    | {"\\": "⧵", "^": "ˆ", "~": "∼"}
)
_SQUARE = re.compile(r"<msup>(<mi>\w</mi>)<mn>2</mn></msup>")
_SUBSCRIPTED_SQUARE = re.compile(r"<msubsup>(<mi>\w</mi>)(<mtext>\w+</mtext>)<mn>2</mn>")


def mathml(tex: str, display: bool = False) -> str:
    """Raises LatexError on a typo."""
    return _CONVERTER.convert_with_local_state(tex, displaystyle=display)


def value_as_tex(text: str) -> str:
    """TeX that shows a computed value as it is: a `%` must not start a comment."""
    number = _NUMBER.fullmatch(text.strip())
    if not number:
        return rf"\text{{{text.translate(_TEXT_ESCAPES)}}}"
    tex = number["digits"].replace(",", "{,}")
    if number["power"]:
        tex += rf"\times 10^{{{int(number['power'])}}}"
    return tex + (r"\%" if number["percent"] else "")


def plain_text(markup: str) -> str:
    """A formula's characters, for the contents and the search index, where MathML cannot go."""
    markup = _SUBSCRIPTED_SQUARE.sub(r"\1² \2", _SQUARE.sub(r"\1²", markup))
    markup = re.sub(r"<mo[^>]*>([=+−≤≥]|&[lg]t;)</mo>", r" \1 ", markup)
    markup = markup.replace(">ˆ<", ">\u0302<").replace(">¯<", ">\u0304<")
    return html.unescape(re.sub(r"<[^>]*>", "", markup)).strip()
