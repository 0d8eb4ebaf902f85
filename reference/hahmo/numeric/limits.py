"""The sizes past which exact arithmetic would explode. docs/limits.md lists them."""

from hahmo.numeric.errors import InvalidInput

MAX_STEPS = 10_000_000  # that a caller may allow a perceptron
MAX_ENTRIES = 20_000_000  # of a matrix that is far larger than the input it comes from
MAX_COVARIED = 2_000  # features of a covariance
MAX_FACTORED = 1_024  # features of a covariance that is inverted

# A product of two b-bit numbers takes time b^2, and elimination in d features d^5 b^2.
MAX_PRODUCTS = 3 * 10**12
MAX_ELIMINATION = 10**15
FLOAT_BITS = 2_200  # any floats fit in these over one denominator


def require_at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise InvalidInput(f"{count} {what} are past the limit of {most}")


def require_short(what: str, count: int, bits: int) -> None:
    """Refuse many numbers that are longer than floats can make them."""
    if bits > FLOAT_BITS and count * bits**2 > MAX_PRODUCTS:
        raise InvalidInput(
            f"{what}: n = {count} exact numbers of b = {bits} bits or more are past the "
            f"limit of n b^2 = {MAX_PRODUCTS:.0e}. Round the numbers, or bring them to one scale"
        )
