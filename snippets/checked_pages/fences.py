"""A code fence and its options -> the piece that it stands for."""

import difflib
import hashlib
import re
from collections.abc import Collection, Sequence

from checked_pages.pieces import Block, Piece, Problem, Verbatim

PYTHON = {"python", "py", "python3", "py3"}
SWITCH = {"on": True, "yes": True, "true": True, "1": True}
SWITCH |= {"off": False, "no": False, "false": False, "0": False}
PLACES = ("above", "below", "tabbed-left", "tabbed-right", "off")
# Passed on to the highlighter.
LOOK = ("title", "linenums", "hl_lines")
CHOICES: dict[str, Collection[str]] = {
    "exec": SWITCH,
    "html": SWITCH,
    "source": PLACES,
    "result": ["text"],
}
# For each free-form option: what it must match, and that in words.
FORMS = {
    "id": (r"[\w.-]+", "letters, digits, `-`, `_` and `.`"),
    "title": (r'[^"`]*', "no double quote or backtick"),
    "linenums": (r"\d+( +\d+){0,2}", "the first line's number"),
    "hl_lines": (r"\d+(-\d+)?( +\d+(-\d+)?)*", "line numbers such as `1 3-5`"),
}
OPTIONS = (*CHOICES, "id", *LOOK)

HEADER = re.compile(r"\{?\s*\.?(?P<language>[\w#.+-]*(?![\w=]))?(?P<options>.*?)\}?\s*$")
OPTION = re.compile(r"""([^\s=]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?""")


def language_of(header: str) -> str:
    return _split(header)[0]


def _split(header: str) -> tuple[str, list[tuple[str, str]]]:
    match = HEADER.match(header)
    assert match
    options = [(name, "".join(value)) for name, *value in OPTION.findall(match["options"])]
    return (match["language"] or "").lower(), options


def _mistake(options: list[tuple[str, str]]) -> str:
    names = [name for name, _ in options]
    for name, value in options:
        if name == "session":
            return "remove `session`: the blocks of a page share one session, and pages share none"
        if name not in OPTIONS:
            close = difflib.get_close_matches(name, OPTIONS, n=1)
            hint = f"did you mean `{close[0]}`?" if close else f"use {', '.join(OPTIONS)}"
            return f"unknown option `{name}`; {hint}"
        if names.count(name) > 1:
            return f"the option `{name}` is given twice"
        if name in CHOICES and value not in CHOICES[name]:
            allowed = ("on", "off") if CHOICES[name] is SWITCH else CHOICES[name]
            return f'`{name}="{value}"` is not allowed; use {" or ".join(allowed)}'
        if name in FORMS and not re.fullmatch(FORMS[name][0], value):
            return f'`{name}="{value}"` is not allowed; use {FORMS[name][1]}'
    if "exec" not in names:
        return 'a Python fence must say `exec="on"` or `exec="off"`'
    return ""


def read_fence(
    line: int, indent: str, marker: str, header: str, body: Sequence[tuple[int, str]]
) -> Piece:
    """`body` is the fence's numbered lines, without their indent."""
    language, pairs = _split(header)
    options = dict(pairs)
    code = "\n".join(text for _, text in body)

    def shown_only(header: str) -> Verbatim:
        lines = [marker + header, *(text for _, text in body), marker]
        return Verbatim("".join(f"{indent}{text}\n" for text in lines))

    if language not in PYTHON and "exec" not in options:
        return shown_only(header)
    if mistake := _mistake(pairs):
        return Problem(line, mistake)
    look = {name: options[name] for name in LOOK if name in options}
    if not SWITCH[options["exec"]]:
        return shown_only(language + "".join(f' {name}="{text}"' for name, text in look.items()))
    if language not in PYTHON:
        return Problem(line, f"only `python` fences run, and this one is `{language}`")
    html = SWITCH[options.get("html", "off")]
    return Block(
        line,
        id=options.get("id") or "code-" + hashlib.sha256(code.encode()).hexdigest()[:8],
        code=code,
        code_lines=tuple(number for number, _ in body),
        html=html,
        indent=indent,
        source=options.get("source", "off" if html else "above"),
        look=look,
    )
