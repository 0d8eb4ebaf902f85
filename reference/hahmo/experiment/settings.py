"""The classifiers and methods that `evaluate` offers, and the settings that each takes."""

from typing import Any

from hahmo.classifiers import CLASSIFIERS, LINEAR_CLASSIFIERS
from hahmo.notes.linear.kinds import Steps
from hahmo.numeric import Count, NonNegative, Positive, Scalar, formula, one_of, require

FAMILIES = CLASSIFIERS | LINEAR_CLASSIFIERS
METHODS = ("leave-one-out", "holdout", "resubstitution")
PRIORS = ("frequencies", "equal")


def given_settings(classifier: str, **options: Any) -> dict[str, Any]:
    """The options given, which must be just those that the classifier takes."""
    family = FAMILIES[one_of("classifier", classifier, FAMILIES)]
    given = {name: value for name, value in options.items() if value is not None}
    for name in family.needs:
        require(name in given, f"{classifier} needs --{name}")
    for name in given:
        require(name in family.needs + family.options, f"{classifier} takes no --{name}")
    if one_of("choice of priors", given.get("priors", PRIORS[0]), PRIORS) == PRIORS[0]:
        given.pop("priors", None)
    return given


@formula()
def checked_ridge(
    ridge: NonNegative = 0, k: Count = 1, h: Positive = 1, limit: Steps = 0, priors: str = ""
) -> Scalar:
    """Check the settings by themselves, so that a bad one is not blamed on a row left out."""
    return ridge
