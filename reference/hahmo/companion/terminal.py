# ruff: noqa: RUF001, RUF002
"""Prose, tables and code for a terminal of 80 columns, in any encoding."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, filterfalse
from textwrap import fill

WIDTH = 79

_SYMBOLS = """
    ± +-     · *      × x       ¼ (1/4)   ½ (1/2)   – -        − -        ‖ ||      … ...
    ᵀ '      ᶜ ^c     → ->      ⇒ =>      ⇔ <=>     ≈ ~=       ≠ !=       ≤ <=      ≥ >=
    ∅ {}     ∖ \\     ∈ in      ∩ cap     ∪ cup     ⊆ within   ⌊ floor(   ⌋ )       √ sqrt
    ∂ d      ∇ grad   ∝ propto  ∞ inf     ∑ sum     ∏ prod     ∫ integral
    Γ Gamma  Σ Sigma  α alpha   β beta    ε epsilon η eta      θ theta    λ lambda  μ mu
    π pi     σ sigma  φ phi     ω omega   Ê E_hat   \u0302 _hat           \u0304 _bar
"""
_SPELLINGS = dict(re.findall(r"(\S) (\S+)", _SYMBOLS))
_RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED, "-0123456789")
_PIECES = re.compile(f"[{_RAISED}]+|[\0-\x7f]+|.")
_NO_BREAK = re.compile(r"(?<=\bln) |(?<=\bn) (?=[-−] 1)|(?<=\bn [-−]) ")
_STRING = re.compile(r"""f?"[^"]*"|f?'[^']*'""")


def spelled(text: str, encoding: str) -> str:
    """Spell out the symbols that an encoding lacks.

    >>> spelled("μ_iᵀΣ⁻¹x ≥ 2πσ², päätös", "ascii")
    "mu_i'Sigma^-1 x >= 2 pi sigma^2, paatos"
    """
    result, was_spelled = "", False
    for piece in _PIECES.findall(text):
        lacks = piece.encode(encoding, "ignore").decode(encoding) != piece
        is_spelled = lacks and (piece in _SPELLINGS or piece[0] in _RAISED)
        if is_spelled:
            piece = _SPELLINGS.get(piece) or f"^{piece.translate(_LOWERED)}"
        elif lacks:
            piece = without_accents(piece)
        if (is_spelled or was_spelled) and result[-1:].isalnum() and piece[:1].isalnum():
            result += " "
        result, was_spelled = result + piece, is_spelled
    return result


def without_accents(text: str) -> str:
    return "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFD", text)))


def paragraph(
    text: str, encoding: str = "utf-8", first: str = "  ", rest: str | None = None
) -> str:
    """Wrap a text. Its first line begins with `first`, and the others align with it."""
    first = spelled(first, encoding)
    wrapped = fill(
        _NO_BREAK.sub("\0", spelled(text, encoding).strip()),
        WIDTH,
        initial_indent=first,
        subsequent_indent=" " * len(first) if rest is None else rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return wrapped.replace("\0", " ")


def table(rows: Sequence[Sequence[str]], encoding: str = "utf-8") -> list[str]:
    """Align the columns, and wrap the last."""
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    return [
        paragraph(text, encoding, "  " + "".join(map(str.ljust, keys, widths)))
        for *keys, text in rows
    ]


def folded(code: str, width: int) -> str:
    """Break the long lines of Python so that it means the same. A string is never broken.

    >>> print(folded("y = f(first, second) + third", 18))
    y = f(first,
            second) \\
            + third
    """
    return "\n".join(_folded_lines(code, width))


def _folded_lines(code: str, width: int) -> Iterator[str]:
    depth = 0
    for line in code.splitlines():
        indent = line[: len(line) - len(line.lstrip())]
        masked = _STRING.sub(lambda string: "_" * len(string[0]), line)
        shape, hash, _ = masked.partition("# ")
        if hash and len(line) > width:
            lead = f"{indent}# "
            yield fill(line[len(shape) + 2 :], width, initial_indent=lead, subsequent_indent=lead)
            if not (line := line[: len(shape)].rstrip()):
                continue
        depths = [*accumulate(((c in "([{") - (c in ")]}") for c in shape), initial=depth)]
        start, lead, depth = 0, "", depths[-1]
        spaces = [i for i in range(len(indent), len(shape.rstrip())) if shape[i] == " "]
        while len(lead) + len(line) - start > width:
            end = start + width - len(lead)
            fitting = [i for i in spaces if start < i <= (end if depths[i] else end - 2)]
            if not fitting:
                break
            # Between the outermost items of a list if there are any, and else as late as can be.
            commas = [i for i in fitting if shape[i - 1] == "," and depths[i]]
            cut = max(commas, key=lambda i: (-depths[i], i), default=fitting[-1])
            yield lead + line[start:cut] + ("" if depths[cut] else " \\")
            start, lead = cut + 1, indent + " " * 8
        yield lead + line[start:]
