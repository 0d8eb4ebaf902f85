"""Section 4.5: discriminant functions, decision regions and decision surfaces."""

from hahmo.numeric import Number, Point, Scalar, dot, formula


@formula("linear-discriminant")
def linear_discriminant(x: Point, w: Point, w0: Number) -> Scalar:
    """Return the linear discriminant with weights w and threshold weight w0.

        g(x) = w'x + w0

    >>> linear_discriminant([1, 2], [3, 4], -10)
    1.0
    """
    return dot(w, x) + w0
