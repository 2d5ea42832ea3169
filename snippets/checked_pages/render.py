"""Results -> Markdown.

Finished HTML travels through Markdown as opaque tokens, so a computed `|`, `*` or `<` is never
read as markup. Bulky HTML (MathML, SVG) is held back until the page is complete, which spares the
Markdown and search parsers from reading it.
"""

import html
import re
import textwrap
from collections.abc import Callable, Iterator, Sequence

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown_exec import add_source, default_tabs

from checked_pages.maths import LatexError, mathml, plain_text, value_as_tex
from checked_pages.pieces import Block, Claim, Formula, Piece, Problem, Result, Step, Value

TOKEN = re.compile("\ue000([0-9a-f]*)\ue001")
HELD = re.compile(r'<(span|div) data-held="(\d+)">([^<]*)</\1>')
# An attribute cannot hold MathML.
IN_ATTRIBUTE = re.compile(
    r' (?:alt|title|aria-label)="(?:[^"<]*<span data-held="\d+">[^<]*</span>)+'
)
# After `^` or `\frac` a value is one argument. Elsewhere its sign spaces as an operator.
TAKES_ARGUMENT = re.compile(
    r"(?:[}\]]|\\[a-z]+|(?:[_^]|sqrt|frac(?:\s*\{(?:[^{}]|\{[^{}]*\})*\})?)\s*)\Z"
)
# A browser may break the line on either side of a formula, and strand its full stop.
PUNCTUATED = re.compile(r"\(?<math>(?:(?!</math>).)*</math>[.,;:?!)]+")
PROBLEM_STYLE = (
    "display:block;margin:.6em 0;padding:.6em .8em;border-left:.3em solid #d32f2f;"
    "background:#d32f2f22;font:.85em/1.4 monospace;white-space:pre-wrap;text-align:left"
)


def _token(markup: str) -> str:
    return f"\ue000{markup.encode(errors='replace').hex()}\ue001"


def reveal(text: str) -> str:
    return TOKEN.sub(lambda token: bytes.fromhex(token[1]).decode(), text)


class _Stash(Preprocessor):  # type: ignore[misc]
    def run(self, lines: list[str]) -> list[str]:
        store = self.md.htmlStash.store
        return [TOKEN.sub(lambda token: store(reveal(token[0])), line) for line in lines]


class Tokens(Extension):  # type: ignore[misc]
    """Turns the tokens back into HTML."""

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS = [*md.ESCAPED_CHARS, "$"]
        # After whitespace is normalised (30), which would strip the stash's own markers.
        md.preprocessors.register(_Stash(md), "checked-pages", 29)


def problem_html(problem: Problem) -> str:
    advice = "\nIf this is right, accept it: python -m checked_pages accept" * problem.drift
    text = html.escape(f"Line {problem.line}: {problem.message}{advice}")
    return f'<span class="checked-problem" role="alert" style="{PROBLEM_STYLE}">{text}</span>'


def _shown(result: Result) -> str:
    return "??" if result.text is None else result.text


def tex_of(formula: Formula, results: Iterator[Result]) -> str:
    """The formula with its values filled in, taken from `results`."""
    tex = ""
    for part, following in zip(formula.parts, [*formula.parts[1:], ""], strict=True):
        if isinstance(part, str):
            tex += part
            continue
        value = value_as_tex(_shown(next(results)))
        # The square of -3 is not -3^2.
        if str(following).lstrip().startswith("^") and re.search(r"^-|\^", value):
            value = f"({value})"
        tex += f"{{{value}}}" if TAKES_ARGUMENT.search(tex) else value
    return tex


def formula_problems(pieces: Sequence[Piece], results: Sequence[Result]) -> Iterator[Problem]:
    remaining = iter(results)
    for piece in pieces:
        if isinstance(piece, Step):
            next(remaining)
        elif isinstance(piece, Formula):
            tex = tex_of(piece, remaining)
            try:
                mathml(tex, piece.display)
            except LatexError as error:
                reason = re.sub(r"^\d+: ", "", str(error))
                yield Problem(piece.line, f"TeX error: {reason}\n  in `{' '.join(tex.split())}`")
            else:
                if re.search(r"(?<!\\)%", tex):
                    message = r"TeX error: `%` hides the rest of the line; write `\%`"
                    yield Problem(piece.line, message)


def drop_empty_line(before: str, after: str) -> str:
    """Join the text around a claim. One on its own line must not split a paragraph or table."""
    if re.match(r"[ \t]*\n", after):
        return re.sub(r"\n[ \t>]*\Z", "", before) + after.lstrip(" \t")
    return before + after


class Rendering:
    """One page's Markdown, and the HTML held back from it."""

    def __init__(self) -> None:
        self._held: list[str] = []

    def hold(self, markup: str, tag: str = "span", stand_in: str = "") -> str:
        self._held.append(markup)
        return f'<{tag} data-held="{len(self._held) - 1}">{html.escape(stand_in)}</{tag}>'

    def finish(self, page: str, resolve: Callable[[str], str]) -> str:
        """Put the held HTML in its places, with `resolve` filling in its addresses."""
        page = IN_ATTRIBUTE.sub(lambda attribute: HELD.sub(r"\3", attribute[0]), page)
        page = HELD.sub(lambda held: resolve(self._held[int(held[2])]), page)
        return PUNCTUATED.sub(r'<span style="white-space:nowrap">\g<0></span>', page)

    def _formula(self, tex: str, display: bool) -> str:
        try:
            markup = mathml(tex, display)
        except LatexError:
            return _token(f"<code>{html.escape(tex)}</code>")
        if display:
            return _token(self.hold(f'<span class="checked-formula">{markup}</span>'))
        return _token(self.hold(markup, stand_in=plain_text(markup)))

    def _block(self, block: Block, result: Result) -> str:
        text = result.text or ""
        if block.html:
            output = self.hold(text, "div") if text else ""
        else:
            inside = f"<pre><samp>{html.escape(text, quote=False)}</samp></pre>" if text else ""
            output = f'<div class="checked-output" data-block="{block.id}">{inside}</div>'
        markdown = _token(output) if output else ""
        if block.source != "off":
            markdown = add_source(
                source=block.code,
                location=block.source,
                output=markdown,
                language="python",
                tabs=default_tabs,
                **block.look,
            )
        return textwrap.indent(f"\n{markdown}\n\n", block.indent, lambda _: True)

    def markdown(
        self, pieces: Sequence[Piece], results: Sequence[Result], problems: Sequence[Problem]
    ) -> str:
        """Each problem is shown after the piece that it belongs to."""
        remaining = iter(results)
        unshown = sorted(problems, key=lambda problem: problem.line)
        parts: list[str] = []
        after_claim = False

        def problems_to(line: float) -> str:
            due = [problem for problem in unshown if problem.line <= line]
            del unshown[: len(due)]
            return "".join(_token(problem_html(problem)) for problem in due)

        for piece in pieces:
            if isinstance(piece, Block):
                text = self._block(piece, next(remaining))
                if due := problems_to(max((piece.line, *piece.code_lines))):
                    text += f"{piece.indent}{due}\n{piece.indent}\n"
            elif isinstance(piece, Value):
                text = _token(html.escape(_shown(next(remaining)))) + problems_to(piece.line)
            elif isinstance(piece, Formula):
                text = self._formula(tex_of(piece, remaining), piece.display)
                lines = [part.line for part in piece.parts if isinstance(part, Value)]
                text += problems_to(max((piece.line, *lines)))
            elif isinstance(piece, Claim):
                next(remaining)
                text = problems_to(piece.line)
            elif isinstance(piece, Problem):
                text = problems_to(piece.line) + "\n"
            else:
                text = piece.text
            if after_claim and parts:
                text = drop_empty_line(parts.pop(), text)
            after_claim = isinstance(piece, Claim) and not text
            if text:
                parts.append(text)
        return "".join(parts) + problems_to(float("inf"))
