"""A function at each row of a table: for all rows at once, then singly where that is unclear."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, repeat
from typing import Any

from hahmo.numeric.arrays import Matrix, RationalMatrix
from hahmo.numeric.boundary import inside
from hahmo.numeric.interval import TooWide
from hahmo.numeric.many import Many, ManyPoints, Settled
from hahmo.numeric.real import Deferred, Real

AT_ONCE_FROM, AT_ONCE_UP_TO = 8, 256  # rows


def map_rows(function: Callable[[Any], Any], X: Matrix) -> Iterator[Any]:
    """map(function, X), for a function that uses x only in normal densities or discriminants."""
    if not isinstance(X, RationalMatrix) or len(X) < AT_ONCE_FROM:
        return map(function, X)
    parts = (range(len(X))[i : i + AT_ONCE_UP_TO] for i in range(0, len(X), AT_ONCE_UP_TO))
    return chain.from_iterable(_at_once(function, X, rows) for rows in parts)


def asked(classifier: Any, Q: Matrix, method: str = "__call__") -> Iterator[Any]:
    """What any classifier's method gives for each row of Q."""
    each = map_rows if "_is_normal" in vars(type(classifier)) else map  # a subclass may do anything
    return each(getattr(classifier, method), Q)


def _at_once(function: Callable[[Any], Any], X: RationalMatrix, rows: range) -> Iterable[Any]:
    singly = cache(lambda i: inside(function, X[rows[i]]))
    try:
        result = function(ManyPoints(X.select(rows)))
        if type(result) is Settled:
            return [answer or singly(i) for i, answer in enumerate(result.answers)]
        return _by_row(result, singly, len(rows))
    except TooWide:
        return (function(X[i]) for i in rows)


def _by_row(result: Any, singly: Callable[[int], Any], n: int) -> Iterable[Any]:
    """Each scalar starts from its enclosure. To be refined, it is worked out for its row alone."""
    if type(result) is Many:
        return [Real(Deferred(found, singly, i)) for i, found in enumerate(result.enclosures)]
    if type(result) is tuple:
        parts = [_by_row(x, partial(_entry, singly, j), n) for j, x in enumerate(result)]
        return zip(*parts, strict=True)
    return repeat(result, n)


def _entry(singly: Callable[[int], Any], j: int, i: int) -> Any:
    return singly(i)[j]
