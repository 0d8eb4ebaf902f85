"""From a cell to the exact decimal that was typed."""

import re

from hahmo.data.limits import MAX_PLACES

_MISSING = {"", "-", ".", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"}

_NUMBER = re.compile(
    r"([-+\N{MINUS SIGN}]?)(?=[.,]?[0-9])"
    r"([0-9]*+|[0-9]{1,3}(?:\s[0-9]{3})++)"
    r"(?:(?:\.|,(?=[0-9]))([0-9]*+))?"
    r"(?:[eE]([-+\N{MINUS SIGN}]?)([0-9]++))?"
)


def is_number(cell: str) -> bool:
    """With a decimal point or a decimal comma, and perhaps spaces between thousands."""
    return _NUMBER.fullmatch(cell) is not None


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def decimal(cell: str) -> tuple[int, int] | None:
    """Return m and p >= 0 of the number m / 10^p; None for text, and past `MAX_PLACES`."""
    if not (match := _NUMBER.fullmatch(cell)):
        return None
    sign, whole, fraction, exponent_sign, exponent = match.groups("")
    if len(exponent) > 4 or len(cell) > 3 * MAX_PLACES:
        return None
    fraction = fraction.rstrip("0")
    digits = (whole if whole.isdigit() else "".join(whole.split())) + fraction
    m, p = int(digits or 0), len(fraction)
    if exponent:
        p -= int(exponent) if exponent_sign in "+" else -int(exponent)
    if p > MAX_PLACES or len(digits) - p > MAX_PLACES:
        return None
    if sign not in "+":
        m = -m
    return (m, p) if p >= 0 else (m * 10**-p, 0)


def whole_number(cell: str) -> int | None:
    m, p = decimal(cell) or (1, 1)
    quotient, remainder = divmod(m, 10**p)
    return None if remainder else int(quotient)
