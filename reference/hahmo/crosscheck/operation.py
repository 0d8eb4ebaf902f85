"""What the checker knows of an operation."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from random import Random
from typing import Any, NamedTuple

from hahmo.crosscheck.answers import ANSWERS, Answer
from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.cases.draws import Plan
from hahmo.crosscheck.judging.judge import Judge
from hahmo.crosscheck.memo import Memo
from hahmo.crosscheck.naming.causes import CONVENTIONS
from hahmo.crosscheck.precision import DOUBLE, Precision
from hahmo.crosscheck.slips import Slips, Variants


class Basis(Enum):
    """What an operation is built on. It settles which changes of a case are harmless."""

    COVARIANCE = auto()  # or a Gram matrix. Each feature may have its own unit, or be mixed in
    NORM = auto()  # a sum of powers of differences
    BITS = auto()  # a product of their chances
    COUNT = auto()  # a binomial law


class Operation(NamedTuple):
    name: str
    source: str  # where in the notes
    draw: Callable[[Random, Plan], Arguments]
    families: str  # of hard cases, with commas between
    causes: Variants = {}  # noqa: RUF012 - the conventions and mistakes that `altered` knows
    altered: Callable[..., Any] | None = None  # the formula with slips; scores, for a decision
    logs: Callable[..., Any] | None = None  # the logarithms that sound code may go through
    is_log: bool = False  # the result, or each score, is a logarithm
    decides: bool = False  # the result is labels
    has_parts: bool = False  # the result is several things, each of its own size
    basis: Basis | None = None
    has_tails: bool = False  # it goes through densities, which underflow far from the data
    has_linear_scores: bool = False  # which grow without bound there
    judge: type[Judge] = Judge
    layouts: tuple[str, ...] = ()  # other usual ways to call it in Python
    estimator: tuple[str, str] | None = None  # how to fit one, and what to ask it
    extremes: str = ""  # families past the point where respectable code gives up
    admits: Callable[[Arguments], bool] = lambda case: True  # as a counterexample
    precision: Precision = DOUBLE
    memo: Memo | None = None

    @property
    def formula(self) -> Answer:
        return ANSWERS[self.name]

    @property
    def arguments(self) -> list[str]:
        return self.formula.arguments.split()

    @property
    def is_pointwise(self) -> bool:
        return self.decides or "Q" in self.arguments

    @property
    def equation(self) -> str:
        """The formula as its docstring displays it."""
        paragraphs = (self.formula.formula.__doc__ or "").split("\n\n")
        return (
            "  ".join(map(str.strip, paragraphs[1].strip().splitlines())) if paragraphs[1:] else ""
        )

    def judge_of(
        self, arguments: Arguments, slips: Slips, precision: Precision | None = None
    ) -> Judge:
        make = partial(self.judge, self, arguments, slips, precision)
        question = precision or self.precision, frozenset(slips.items())
        judge: Judge = self.memo.judge(question, arguments, make) if self.memo else make()
        return judge

    def is_valid(self, arguments: Arguments) -> bool:
        return self.admits(arguments) and self.judge_of(arguments, {}).truth is not None

    def is_convention(self, cause: str) -> bool:
        """A squared distance is a convention as a result, but a mistake as the radius of a ball."""
        return cause in CONVENTIONS and (cause, self.name) != ("squared-distance", "knn-density")
