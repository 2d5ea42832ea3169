"""A run of prose -> values, claims, formulas and the text between them."""

import ast
import re
from collections.abc import Iterator, Sequence

from checked_pages.pieces import Claim, Formula, Piece, Problem, Prose, Value, Verbatim

_SAME_PARAGRAPH = r"(?!\n[ \t>]*\n)"
TOKEN = re.compile(
    rf"""
      (?P<escape>  \\[\\`$\{{] )
    | (?P<code>    (?<!`)(?P<ticks>`+)(?!`) (?:{_SAME_PARAGRAPH}.)+? (?<!`)(?P=ticks)(?!`)
                 | <(?P<tag>code|pre|script|style)\b .*? </(?P=tag)> )
    | (?P<address> (?:https?://|(?<=\]\())[^\s()<>{{]+ )
    | (?P<comment> <!-- (?P<remark>.*?) --> )
    | (?P<value>   \{{\{{= )
    | (?P<display> \$\$ (?![,.;:)]) (?P<display_tex>(?:{_SAME_PARAGRAPH}(?:\\.|[^\\$`]))+) \$\$ )
    # As in Pandoc, dollars hug their formula and no amount follows. Nor is "$5 or 6$" one.
    | (?P<inline>  \$ (?!\s|[\d.,]+[ ][A-Za-z]{{2}})
                   (?P<inline_tex>(?:{_SAME_PARAGRAPH}(?:\\.|[^\\$`]))+)
                   (?<!\s) \$ (?!\d|\{{\{{=) )
    | (?P<unclosed> \$\$(?=[ \t]*\n|\\) | \$(?=\\[a-z]|[A-Za-z]\^) )
    """,
    re.VERBOSE | re.DOTALL,
)
CLAIM = re.compile(r"\s*claims?\b\s*(?P<colon>:?)(?P<code>.*)", re.DOTALL | re.IGNORECASE)
CONTINUATION = re.compile(r"[ \t]*\n[ \t]*")


def _parses(expression: str) -> bool:
    try:
        ast.parse(expression, mode="eval")
    except (SyntaxError, ValueError):
        return False
    return True


def _read_value(text: str, start: int, line: int) -> tuple[Value | Problem, int]:
    """The value that opens at `start`, and where it ends."""
    start += len("{{=")
    paragraph = text[start:].split("\n\n")[0]
    # An expression can hold `}}` and `:` itself, so Python's parser says where it stops.
    for close in re.finditer(r"(?=\}\})", paragraph):
        inside = CONTINUATION.sub(" ", paragraph[: close.start()]).strip()
        cuts = [len(inside), *(colon.start() for colon in re.finditer(":", inside))]
        for cut in cuts:
            if _parses(inside[:cut]):
                value = Value(line, inside[:cut].strip(), inside[cut + 1 :])
                return value, start + close.start() + len("}}")
    return Problem(line, "`{{=` must be followed by a Python expression and `}}`"), start


def _read_formula(tex: str, line: int, display: bool) -> Formula | Problem:
    parts: list[str | Value] = []
    done = 0
    while (start := tex.find("{{=", done)) >= 0:
        value, end = _read_value(tex, start, line + tex.count("\n", 0, start))
        if isinstance(value, Problem):
            return value
        parts += [tex[done:start], value]
        done = end
    return Formula(line, (*parts, tex[done:]), display)


def _read_comment(match: re.Match[str], line: int) -> Piece:
    claim = CLAIM.match(match["remark"])
    if claim:
        code = CONTINUATION.sub(" ", claim["code"]).strip()
        if claim["colon"]:
            return Claim(line, code)
        if _parses(code):
            return Problem(line, "a claim needs its colon: `<!-- claim: expression -->`")
    return Verbatim(match[0])


def read_prose(lines: Sequence[tuple[int, str]]) -> Iterator[Piece]:
    text = "".join(f"{line}\n" for _, line in lines)

    def line_at(position: int) -> int:
        return lines[text.count("\n", 0, position)][0]

    done = position = 0
    while match := TOKEN.search(text, position):
        position = match.end()
        if match["escape"]:
            continue
        line = line_at(match.start())
        piece: Piece
        if match["value"]:
            piece, position = _read_value(text, match.start(), line)
        elif match["comment"]:
            piece = _read_comment(match, line)
        elif tex := match["display_tex"] or match["inline_tex"]:
            if quote := re.match(r"[ \t>]*>", text[text.rfind("\n", 0, match.start()) + 1 :]):
                tex = tex.replace("\n" + quote[0], "\n")
            piece = _read_formula(tex, line, display=bool(match["display"]))
        elif match["unclosed"]:
            piece = Problem(line, r"this formula has no closing `$`; for a dollar sign write `\$`")
        else:
            piece = Verbatim(match[0])
        if done < match.start():
            yield Prose(line_at(done), text[done : match.start()])
        yield piece
        done = position
    if done < len(text):
        yield Prose(line_at(done), text[done:])
