"""From cells to the exact decimals that were typed."""

import re
from collections.abc import Iterable
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal

MAX_PLACES = 400  # on either side of the decimal mark: every binary64 value, to 17 digits and more
EXACT = Context(prec=MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX, clamp=0)

_MISSING = {"", "-", ".", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"}
_NINES = str.maketrans("012345678", "9" * 9)
_NUMBER = re.compile(
    r"[-+\N{MINUS SIGN}]?(?=[.,]?[0-9])"
    r"([0-9]*+|[0-9]{1,3}(?:\s[0-9]{3})++)"
    r"(?:(?:\.|,(?=[0-9]))([0-9]*+))?"
    r"(?:[eE]([-+\N{MINUS SIGN}]?)([0-9]++))?"
)


def is_number(cell: str) -> bool:
    """With a decimal point or a decimal comma, and perhaps spaces between thousands."""
    return _NUMBER.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def is_readable(cell: str) -> bool:
    """A number with at most `MAX_PLACES` digits on either side of the decimal mark."""
    if not (match := _NUMBER.fullmatch(cell)):
        return False
    whole, fraction, sign, exponent = match.groups("")
    if len(exponent) > 4 or len(cell) > 3 * MAX_PLACES:
        return False
    shift = int(exponent or 0) * (1 if sign in "+" else -1)
    return max(len("".join(whole.split())) + shift, len(fraction.rstrip("0")) - shift) <= MAX_PLACES


def first_unreadable(column: str) -> int | None:
    """The index of the first cell that is not readable, in a text of one cell a line.

    With each digit made a 9, a column has few distinct shapes. A readable shape has two digits of
    exponent at most, so a short one vouches for all its cells.
    """
    shapes = column.translate(_NINES).split("\n")
    doubtful = {x for x in set(shapes) if len(x) > MAX_PLACES - 99 or not is_readable(x)}
    cells = enumerate(column.split("\n") if doubtful else ())
    return next((i for i, cell in cells if shapes[i] in doubtful and not is_readable(cell)), None)


def decimals(cells: Iterable[str]) -> list[Decimal]:
    """The values of readable cells, with no trailing zeros."""
    text = "".join(";".join(cells).split()).replace(",", ".").replace("\N{MINUS SIGN}", "-")
    return list(map(EXACT.normalize, map(Decimal, text.split(";")))) if text else []


def whole_number(cell: str) -> int | None:
    if not is_readable(cell):
        return None
    numerator, denominator = decimals([cell])[0].as_integer_ratio()
    return numerator if denominator == 1 else None
