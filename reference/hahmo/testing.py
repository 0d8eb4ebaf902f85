"""What a test suite imports."""

import os
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from hahmo.crosscheck.checker import check

if TYPE_CHECKING:
    import pytest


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


def parametrize_laws(*ids: str, on: Any = None, **options: Any) -> "pytest.MarkDecorator":
    """Run a pytest test once for each law. Its argument `law` is a function that asserts the law.

        @parametrize_laws(on=MyClassifier)
        def test_laws(law):
            law()

    It takes the options of `hahmo.laws.run`; `cases` defaults to HAHMO_CASES, if that is set. With
    no ids, a law that the subject does not owe is skipped. Collecting never calls the subject, so
    all workers of pytest-xdist collect the same tests.
    """
    import pytest

    from hahmo.laws import law_named, laws
    from hahmo.laws.portable.duties import LAWS
    from hahmo.laws.portable.examination import examining

    named = [law_named(id, on_subject=on is not None) for id in ids]
    chosen = named or list(laws() if on is None else LAWS)

    @cache
    def excuses() -> dict[str, str]:
        if on is None or named:
            return {}
        loading = {name: options[name] for name in ("call", "timeout") if name in options}
        with examining(on, **loading) as examination:
            return examination.excuses()

    tests = [partial(_assert_holds, id, on, excuses, options) for id in chosen]
    return pytest.mark.parametrize("law", tests, ids=chosen)


def _assert_holds(
    id: str, on: Any, excuses: Callable[[], dict[str, str]], options: dict[str, Any]
) -> None:
    __tracebackhide__ = True
    import pytest

    from hahmo.laws import run

    if excuse := excuses().get(id):
        pytest.skip(f"{id}: {excuse}")
    if cases := os.environ.get("HAHMO_CASES"):
        options = {"cases": int(cases) if cases.isdecimal() else cases} | options
    if not (verdict := run(id, on=on, **options)):
        raise AssertionError(f"\n{verdict}")
