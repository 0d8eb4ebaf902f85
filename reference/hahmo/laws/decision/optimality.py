"""Sections 4.2 to 4.4: no rule does better than the Bayes rule."""

from collections.abc import Callable

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal
from hahmo.laws.law import Draw, law
from hahmo.notes.decision import DiscreteProblem, bayes_error, classification_error
from hahmo.numeric import Decision, Vector
from hahmo.strategies import distributions


def any_problem(draw: Draw) -> DiscreteProblem:
    """Two to four classes on the points 0, 1, 2 ..."""
    priors, k = draw("priors", distributions()), draw.whole("points", 1, 5)
    masses = draw("masses", st.lists(distributions(k), min_size=len(priors), max_size=len(priors)))
    return DiscreteProblem(range(len(priors)), priors, [[x] for x in range(k)], masses)


def any_rule(draw: Draw, problem: DiscreteProblem, answers: int) -> Callable[[Vector], Decision]:
    k = len(problem.points)
    answer_at = draw("rule", st.lists(st.integers(0, answers - 1), min_size=k, max_size=k))
    return lambda x: Decision(answer_at[x[0]], (answer_at[x[0]],))


@law("thm-5")
def no_rule_errs_less_than_the_bayes_rule(draw: Draw) -> None:
    """E* = E(Bayes rule) <= E(rule), for every rule."""
    problem = any_problem(draw)
    rule = any_rule(draw, problem, len(problem.classes))

    equal(classification_error(problem, problem), bayes_error(problem))
    ascending(bayes_error(problem), classification_error(problem, rule))
