"""What a test suite imports."""

from typing import Any

from hahmo.crosscheck.checker import check


def assert_agrees(operation: str, subject: Any, **options: Any) -> None:
    """Fail, with the whole report, unless the subject agrees. It takes the options of `check`.

    With `known=[...]` it passes on faults of those causes, and fails once one of them is gone.

    >>> import math
    >>> assert_agrees("euclidean", math.dist)
    """
    __tracebackhide__ = True  # pytest then points at the caller
    result = check(operation, subject, **options)
    if not result:
        raise AssertionError(f"\n{result}")
