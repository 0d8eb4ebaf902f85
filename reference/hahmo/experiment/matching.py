"""A table to test on, in the terms of the table that was trained on."""

from hahmo.data import Table
from hahmo.data.labels import bare
from hahmo.numeric import Label, require
from hahmo.numeric.arrays import RationalMatrix
from hahmo.numeric.errors import brief
from hahmo.text import listed


def matched(test: Table, training: Table) -> Table:
    """The test table, with its features in the order of the training table."""
    order, X = _order(test, training), test.X
    d, entries = X.width, list(X.numerators)
    for k, j in enumerate(order):
        entries[k::d] = X.numerators[j::d]
    return test._replace(X=RationalMatrix(entries, d, X.denominator), y=_labels(test.y, training.y))


def _order(test: Table, training: Table) -> list[int]:
    ours, theirs = ([name.casefold() for name in table.features] for table in (training, test))
    named = test.has_header and training.has_header
    require(
        sorted(ours) == sorted(theirs) if named else len(ours) == len(theirs),
        f"the test file has the features {listed(test.features, 20)}, "
        f"but the data has {listed(training.features, 20)}",
    )
    if not named or ours == theirs:
        return list(range(len(ours)))
    places = {name: j for j, name in enumerate(theirs)}
    require(len(places) == len(ours), "the test file's columns cannot be matched: names repeat")
    return [places[name] for name in ours]


def _labels(test: list[Label], training: list[Label]) -> list[Label]:
    """A class that the data lacks is kept, unless it is one of them spelled in another way."""
    known = {bare(label): label for label in set(training)}
    chosen = {label: known.get(bare(label), label) for label in dict.fromkeys(test)}
    for label, ours in chosen.items():
        require(
            label == ours or int in (type(label), type(ours)),
            f"the test file has the label {brief(label)}, but the data has {brief(ours)}. "
            "Spell one class in one way",
        )
    require(
        not set(training).isdisjoint(chosen.values()),
        f"the test file shares no class with the data: {brief(test[0])} against "
        f"{brief(training[0])}",
    )
    if len(set(map(type, chosen.values()))) > 1:  # classes are sorted, so they are of one type
        require(
            isinstance(training[0], str),
            "the test file has texts among its labels, but the data has only numbers",
        )
        return [str(chosen[label]) for label in test]
    return [chosen[label] for label in test]
