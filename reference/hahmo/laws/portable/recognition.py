"""Finding what kind of thing a subject is: the ways to call it, in the order of their trials."""

import re
from collections.abc import Iterator
from contextlib import suppress

from hahmo.crosscheck.subjects import Subject
from hahmo.crosscheck.worker import Layout
from hahmo.laws.claims import Unanswered
from hahmo.laws.portable import kinds
from hahmo.laws.portable.examinee import Examinee, shaped
from hahmo.laws.portable.trials import FUNCTIONS, X, point_by_point, tried
from hahmo.numeric import InvalidInput


def recognised(subject: Subject, call: str | None) -> Iterator[Examinee]:
    """The subject as an examinee: on lists and on arrays, if it answers on both."""
    attempts = list(_as_estimator(subject, call)) or list(_as_function(subject, call))
    complaints, found = [], None
    for examinee in attempts:
        if found and (examinee.expression, examinee.kind) != (found.expression, found.kind):
            continue
        try:
            result = tried(examinee)
        except Unanswered as error:
            complaints.append(f"As {examinee.called_as}: {error}")
            if examinee.breakdown:
                break
        else:
            found = examinee
            yield result
    if not found:
        forms = ", ".join(f"f({', '.join(case)})" for case in FUNCTIONS.values())
        closest = min(complaints, key=lambda text: ("it gave" not in text, "argument" in text))
        raise InvalidInput(
            f"cannot tell what kind of subject {subject.name} is. {closest}. It must be an "
            f"estimator with fit, or one of {forms}; --call can give settings or another order"
        )


def _as_estimator(subject: Subject, call: str | None) -> Iterator[Examinee]:
    complaint = None
    for expression in [call] if call else ["f()", "f"]:
        outcome = subject.call(Layout(expression, False, ("fit", "__dir__()")), {})
        if outcome.fitted and outcome.failure and complaint:  # a class, not an instance
            raise InvalidInput(
                f"cannot make a {subject.name}(): {complaint}. --call can give settings, "
                "as in 'f(k=3)'"
            )
        complaint = outcome.message
        if outcome.fitted:
            for arrays in subject.containers:
                yield Examinee(subject, expression, arrays, kinds.CLASSIFIER, "fit(X, y)")
            return


def _as_function(subject: Subject, call: str | None) -> Iterator[Examinee]:
    used = set(re.findall(r"(?<![.\w])\w+\b(?!\s*=[^=])", call or ""))
    most = max(len(used & case.keys()) for case in FUNCTIONS.values())
    for kind, case in FUNCTIONS.items():
        expressions = [f"f({', '.join(case)})"]
        if call:
            expressions = [call] if len(used & case.keys()) == most else []
        elif case.keys() <= set(subject.keywords[: len(case) + 1]):
            by_name = f"f({', '.join(f'{name}={name}' for name in case)})"
            expressions = expressions if subject.keywords[: len(case)] == [*case] else [by_name]
        elif kind == kinds.WINDOW:
            expressions = [] if "k" in subject.keywords else _data_first_or_second(subject)
        if kind == kinds.CLASSIFIER and not call and subject.language.each_point:
            expressions.append(point_by_point(expressions[0], subject))
        further = (f"{name}=" for name in subject.keywords[len(case) :])
        description = "\n".join([subject.name, call or "", *further])
        for expression in expressions:
            for arrays in subject.containers:
                yield Examinee(subject, expression, arrays, kind, description=description)


def _data_first_or_second(subject: Subject) -> list[str]:
    """Broadcasting lets either order answer, but only the right one ignores a doubling of X."""
    case, swapped = FUNCTIONS[kinds.WINDOW], "f(x, X, h)"
    for arrays in subject.containers:
        with suppress(Unanswered):
            examinee = Examinee(subject, swapped, arrays, kinds.WINDOW)
            once, twice = (shaped(examinee.ask("", case | {"X": X * k})) for k in (1, 2))
            if abs(once - twice) < abs(once) / 1000:
                return [swapped, "f(X, x, h)"]
    return ["f(X, x, h)"]
