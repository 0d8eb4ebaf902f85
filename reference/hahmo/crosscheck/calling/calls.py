"""The ways in which people write a call, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.subjects import Subject
from hahmo.crosscheck.subjects.base import kind
from hahmo.crosscheck.subjects.python import PYTHON

Order = tuple[str, ...]

# What a parameter's name suggests, in lower case. It only decides what is tried first.
_MEANS = r"m|mu.*|.*mean.*|.*cent(re|er|roid).*|init.*"
_HINTS = {
    "X": r"x|data.*|samples|(x_?)?tr(ain.*)?(?<!_y)(?<!labels)(?<!class)",
    "y": r"y|cl|y_?tr.*|.*_y|.*(label|class|target|group).*",
    "Q": r"q|z|.*(test|new|quer).*|x_?(q|te)",
    "x": r"x0?|point|query|q",
    "k": r"k|.*neighbo.*",
    "h": r"h|bw|sigma|side|.*width.*",
    "p": r"p|order",
    **dict.fromkeys(["mean", "means", "centres"], _MEANS),
    **dict.fromkeys(["cov", "covs"], r"[sc]|sig.*|.*cov.*"),
    **dict.fromkeys(["prior", "priors", "weights"], r"p|pis?|w|alphas?|.*(prior|weight).*"),
    "likelihoods": r"lik.*|.*(likel|dens).*",
    "posteriors": r"post.*",
    "loss": r"l|lambda|.*(loss|cost).*",
    "edges": r"bins|breaks|.*edge.*",
    "true": r".*(tru|actual).*",
    "predicted": r".*(pred|hat|deci).*",
}


class Call(NamedTuple):
    expression: str
    order: Order
    is_pointwise: bool = False  # one call for each row of Q
    in_columns: bool = False  # it passes the samples as columns
    turned: bool = False  # and the centres


def calls(operation: Operation, subject: Subject) -> Iterator[Call]:
    """The plain call; the operation's own ways; then ever more unusual orders and forms."""
    names = operation.arguments
    orders = [tuple(names)] if _takes_by_name(names, subject) else _orders(names, subject.keywords)
    styles = _styles(names, subject)
    ranked = sorted(
        product(enumerate(orders), styles),
        key=lambda pair: (pair[1].oddness + 2 * bool(pair[0][0]), pair[0][0]),
    )
    for position, ((_, order), style) in enumerate(ranked):
        yield _call(order, style, subject)
        if position == 0 and subject.language is PYTHON:
            own = ["f()", "f"] if operation.estimator else []
            yield from (Call(expression, order) for expression in [*own, *operation.layouts])


class _Style(NamedTuple):
    forms: dict[str, str]  # by kind of argument, where it is not the plain one
    way: str  # one of the subject's `calls`
    is_pointwise: bool
    oddness: int


def _styles(names: list[str], subject: Subject) -> list[_Style]:
    language = subject.language
    can_loop = "Q" in names and bool(language.each_point)
    styles = []
    for way, is_pointwise in product(subject.calls, [False, True][: 1 + can_loop]):
        present = {kind(name) for name in names} | ({"point"} if is_pointwise else set())
        kinds = [k for k in language.forms if k in present]
        for chosen in product(*([None, *language.forms[k]] for k in kinds)):
            forms = {k: form for k, form in zip(kinds, chosen, strict=True) if form}
            oddness = len(forms) + is_pointwise + (way != subject.calls[0])
            styles.append(_Style(forms, way, is_pointwise, oddness))
    return styles


def _call(order: Order, style: _Style, subject: Subject) -> Call:
    language, words = subject.language, []
    by_name = _takes_by_name(order, subject) and tuple(subject.keywords[: len(order)]) != order
    for name in order:
        is_point = style.is_pointwise and name == "Q"
        form = style.forms.get("point" if is_point else kind(name), "{0}")
        word = form.format(language.point if is_point else language.variable(name))
        words.append(language.keyword.format(name, word) if by_name else word)
    expression = style.way.format(", ".join(words))
    if style.is_pointwise:
        expression = language.each_point.format(expression)
    turned = {k for k, form in style.forms.items() if form in language.transposes}
    is_turned = "centres" in turned and "centres" in order
    return Call(expression, order, style.is_pointwise, "samples" in turned, is_turned)


def _orders(names: list[str], parameters: list[str]) -> list[Order]:
    """Every order that the parameters' names leave open, by how well it suits them."""
    parameters = [parameter for parameter in parameters if parameter != "*"]
    if set(parameters[: len(names)]) == set(names):
        return [tuple(parameters[: len(names)])]
    meanings = [_meanings(parameter, names) for parameter in parameters]

    def strangeness(order: Order) -> tuple[int, int]:
        clashes = sum(bool(m) and name not in m for name, m in zip(order, meanings, strict=False))
        return clashes, sum(names.index(a) > names.index(b) for a, b in combinations(order, 2))

    return sorted(permutations(names), key=strangeness)


def _meanings(parameter: str, names: list[str]) -> set[str]:
    return {x for x in names if re.fullmatch(_HINTS.get(x, x.lower()), parameter.lower())}


def _takes_by_name(names: Sequence[str], subject: Subject) -> bool:
    return bool(subject.language.keyword) and set(names).issubset(subject.keywords)
