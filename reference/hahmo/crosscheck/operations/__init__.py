"""Every operation, with the way to check it."""

from itertools import chain

from hahmo.classifiers import CLASSIFIERS
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.operations.classifiers import of_classifier
from hahmo.crosscheck.operations.decisions import DECISIONS
from hahmo.crosscheck.operations.estimates import ESTIMATES
from hahmo.crosscheck.operations.fits import FITS
from hahmo.crosscheck.precision import PRECISIONS
from hahmo.numeric import one_of, require

OPERATIONS = {
    operation.name: operation
    for operation in chain(DECISIONS, ESTIMATES, *map(of_classifier, CLASSIFIERS), FITS)
}


def operation_named(name: str, precision: str = "double", *, extreme: bool = False) -> Operation:
    operation = OPERATIONS[one_of("operation", name, OPERATIONS)]
    require(not extreme or precision == "double", "the extreme cases need double precision")
    return operation._replace(
        precision=PRECISIONS[one_of("precision", precision, PRECISIONS)],
        families=f"{operation.families}, {operation.extremes * extreme}",
    )
