"""Section 2.2: the stages of a pattern recognition system."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from hahmo.numeric import formula, require
from hahmo.numeric.errors import brief

Stage = Callable[[Any], Any]


class Recognition(NamedTuple):
    """What each stage made. The middle three have one entry for each object found."""

    measurement: Any
    patterns: tuple[Any, ...]
    features: tuple[Any, ...]
    decisions: tuple[Any, ...]
    action: Any


@formula("system-stages")
def recognition_system(
    sense: Stage, segment: Stage, extract: Stage, classify: Stage, postprocess: Stage
) -> Callable[[Any], Recognition]:
    """Return the system that takes a scene through the five stages.

        sensing -> preprocessing and segmentation -> feature extraction -> classification
        -> post-processing

    `segment` returns one pattern for each object. `postprocess` gets all the decisions at once, so
    that it can use their context. Values pass from stage to stage untouched.

    >>> system = recognition_system(str.strip, str.split, len, lambda n: n > 3, sum)
    >>> result = system(" a pattern of words ")
    >>> result.features, result.action
    ((1, 7, 2, 5), 2)
    """
    stages = sense, segment, extract, classify, postprocess
    names = "sense", "segment", "extract", "classify", "postprocess"
    for name, stage in zip(names, stages, strict=True):
        require(callable(stage), f"{name} must be a function, but is {stage!r}")

    def system(scene: Any) -> Recognition:
        measurement = sense(scene)
        patterns = _patterns(segment(measurement))
        features = tuple(map(extract, patterns))
        decisions = tuple(map(classify, features))
        return Recognition(measurement, patterns, features, decisions, postprocess(decisions))

    return system


def _patterns(found: Any) -> tuple[Any, ...]:
    require(
        isinstance(found, Iterable),
        f"segment must return a list of patterns, but returned {brief(found)}",
    )
    return tuple(found)
