"""A worked example is a list of steps, each a line of Python that is really run."""

from typing import NamedTuple


class Step(NamedTuple):
    words: str
    code: str  # empty in a step that only remarks
    value: str  # empty if the line has none, as with an import; it may have several lines
