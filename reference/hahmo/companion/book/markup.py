"""Plain text and code as HTML. Whatever goes in is escaped."""

import re
from functools import cache
from html import escape

from hahmo.companion.book.outline import id_url, label, section_url
from hahmo.companion.inventory import ERRATA, INVENTORY, SECTIONS

_MARK = re.compile(
    r"""`(?P<code>[^`]+)`
    | (?P<reference>
        (?<![\w)])\(\d\.\d+\)
        | \b(?i:chapter|erratum|figure|section|theorem)\ [ABC]?\d+(?:\.\d+)*
    )
    | (?<=\S)(?P<script>[_^])(?:
        \{(?P<braced>[^{}]*(?:\{[^{}]*\}[^{}]*)*)\}
        | \((?P<bracketed>[^()]*(?:\([^()]*\)[^()]*)*)\)
        | (?P<bare>-?[A-Za-z0-9]+|[α-ωΣ∞*])
    )
    | (?P<bar>\|)(?=\S)""",  # noqa: RUF001
    re.VERBOSE,
)


def prose(text: str) -> str:
    """Set `code`, x_i and x^(n-1), and link what it refers to.

    >>> prose("`a_b` < x_{i_1}^2")
    '<code>a_b</code> &lt; x<sub>i<sub>1</sub></sub><sup>2</sup>'
    """
    return _MARK.sub(_marked, escape(text, quote=False))


def _marked(match: re.Match[str]) -> str:
    if match["code"]:
        return f"<code>{match['code']}</code>"
    if match["bar"]:
        return "|&NoBreak;"  # or a line may end in the middle of p(x|y)
    if match["reference"]:
        url = _urls().get(match[0].lower())
        return f'<a href="{url}">{match[0]}</a>' if url else match[0]
    tag = "sub" if match["script"] == "_" else "sup"
    inside = match["braced"] or match["bracketed"] or match["bare"] or ""
    return f"<{tag}>{_MARK.sub(_marked, inside)}</{tag}>"


@cache
def _urls() -> dict[str, str]:
    urls = {label(id): id_url(id) for id in INVENTORY}
    urls |= {f"erratum {id}": f"errata.html#{id}" for id in ERRATA}
    urls |= {f"{word} {n}": section_url(n) for n in SECTIONS for word in ("chapter", "section")}
    return {reference.lower(): url for reference, url in urls.items()}


@cache
def highlighted(code: str) -> str:
    """Python, or a session at its prompt."""
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonConsoleLexer, PythonLexer

    lexer = PythonConsoleLexer() if code.startswith(">>> ") else PythonLexer()
    lines = highlight(code, lexer, HtmlFormatter(nowrap=True)).splitlines()
    # A line that is too long for the screen wraps under its own indentation.
    return "".join(
        f'<span class="line" style="--indent: {len(line) - len(line.lstrip())}ch">{html}\n</span>'
        for line, html in zip(code.splitlines(), lines, strict=True)
    )
