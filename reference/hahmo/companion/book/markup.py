"""Plain text and code as HTML. Whatever goes in is escaped."""

import re
from html import escape

from hahmo.companion.book.outline import id_url
from hahmo.companion.inventory import ERRATA, INVENTORY

_MARK = re.compile(
    r"""`(?P<code>[^`]+)`
    | (?<![\w)])\((?P<equation>\d\.\d+)\)
    | (?<=rratum\ )(?P<erratum>[ABC]\d+)
    | (?<=\S)(?P<script>[_^])(?:
        \{(?P<braced>[^{}]*(?:\{[^{}]*\}[^{}]*)*)\}
        | \((?P<bracketed>[^()]*(?:\([^()]*\)[^()]*)*)\)
        | (?P<bare>-?[A-Za-z0-9]+|[α-ωΣ∞*])
    )""",  # noqa: RUF001
    re.VERBOSE,
)


def prose(text: str, links: bool = True) -> str:
    """Set `code`, x_i and x^(n-1), and link equations and errata.

    >>> prose("`a_b` < x_{i_1}^2")
    '<code>a_b</code> &lt; x<sub>i<sub>1</sub></sub><sup>2</sup>'
    """
    return _MARK.sub(_linked if links else _marked, escape(text, quote=False))


def _marked(match: re.Match[str]) -> str:
    if match["code"]:
        return f"<code>{match['code']}</code>"
    if match["script"]:
        tag = "sub" if match["script"] == "_" else "sup"
        inside = match["braced"] or match["bracketed"] or match["bare"] or ""
        return f"<{tag}>{_MARK.sub(_marked, inside)}</{tag}>"
    return match[0]


def _linked(match: re.Match[str]) -> str:
    if match["equation"] in INVENTORY:
        return f'<a href="{id_url(match["equation"])}">{match[0]}</a>'
    if match["erratum"] in ERRATA:
        return f'<a href="errata.html#{match[0]}">{match[0]}</a>'
    return _marked(match)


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
