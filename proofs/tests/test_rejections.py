"""What must not pass: false theorems, empty ones, undecided ones, and loops that are not plain."""

import inspect
from fractions import Fraction
from itertools import count

import pytest

from hahmo.notes.clustering import cluster_similarity, k_means_criterion
from hahmo.notes.decision import bayes_error
from hahmo.notes.estimation import cover_hart_bound, ml_covariance, nn_conditional_error
from hahmo.notes.linear import convex_combination, kesler_vectors
from hahmo.numeric import INFINITY, PI, dot, exp, ln, maximum, minus, require, scaled, sqrt, total
from mistakes import mistaken
from proofs import axioms
from proofs.engine import all_of, any_of, equal, iff, implies, loops, path, solver, theorem
from proofs.engine.conditions import negation
from proofs.engine.proof import EVERY
from proofs.engine.solver import Unproved
from proofs.theorems import bayes, blocks, estimation, k_means, neighbours, perceptron, regions


def stated(body):
    """A theorem on two numbers."""
    declare = theorem(functions=[], witness="x = 1; y = 2")
    return declare(lambda proof: body(proof, proof.number("x"), proof.number("y")))


FALSE = {
    "an identity": lambda p, x, y: p.conclude((x + y) ** 2 == x * x + y * y),
    "strictness": lambda p, x, y: p.conclude(x * x > 0),
    "the sign of a product": lambda p, x, y: p.conclude(p.product(x - 1, y) >= 0),
    "the sign of a cube": lambda p, x, y: p.conclude(x**3 >= 0),
    "a root of a square": lambda p, x, y: p.conclude(sqrt(x * x) == x),
    "a divisor of 0": lambda p, x, y: p.conclude(x / x == 1),
    "a negative radicand": lambda p, x, y: p.conclude(sqrt(x) >= 0),
    "the logarithm of 0": lambda p, x, y: p.conclude(ln(x * x) == ln(x * x)),
    "two exponentials": lambda p, x, y: p.conclude(exp(x) == exp(y)),
    "a value for pi": lambda p, x, y: p.conclude(p.exact(PI) == Fraction(22, 7)),
    "one branch": lambda p, x, y: p.conclude(True if x < y else x > y),
    "a rare branch": lambda p, x, y: p.conclude(not (x == 12345 and y > x)),
    "a maximum": lambda p, x, y: p.conclude(maximum([x, y]) == x),
    "one way of two": lambda p, x, y: p.conclude(iff(x > 0, x * x > 0)),
    "unequal lengths": lambda p, x, y: p.conclude(equal([x], [x, y])),
    "a false step": lambda p, x, y: (p.show(x > 0), p.conclude(x > 0)),
    "a wrong certificate": lambda p, x, y: (p.squares(x * y, [(1, x - y)]), p.conclude(True)),
    "a negative weight": lambda p, x, y: (p.squares(-x * x, [(-1, x)]), p.conclude(True)),
    "a falling sum": lambda p, x, y: (p.rising_sum(lambda t: t, [x, y]), p.conclude(True)),
    "a refusal": lambda p, x, y: (require(x != y, "equal"), p.conclude(True)),
    "an axiom out of its range": lambda p, x, y: (axioms.ln_tangent(p, x), p.conclude(True)),
    "an undeclared axiom": lambda p, x, y: (axioms.ln_exp(p, x), p.conclude(True)),
    "no conclusion": lambda p, x, y: p.show(x == x),
    "no conclusion on one path": lambda p, x, y: x > 0 and p.conclude(True),
    "a late hypothesis": lambda p, x, y: (p.conclude(True), p.assume(x > 0), p.conclude(x > 0)),
}


@pytest.mark.parametrize("body", FALSE.values(), ids=FALSE)
def test_what_does_not_hold_is_not_proved(body):
    with pytest.raises(Unproved):
        stated(body).prove({})


def test_the_same_steps_prove_what_does_hold():
    def body(p, x, y):
        p.squares(x * x + y * y - 2 * x * y, [(1, x - y)])
        p.conclude(2 * x * y <= x * x + y * y, sqrt(x * x) >= 0, True if x < y else x >= y)

    assert stated(body).prove({})


@pytest.mark.parametrize(
    "misuse",
    [
        lambda p, x, y: x * 0.5,
        lambda p, x, y: x == 0.5,
        lambda p, x, y: x < INFINITY,
        lambda p, x, y: {x, y},
        lambda p, x, y: int(x),
        lambda p, x, y: x ** Fraction(1, 2),
        lambda p, x, y: p.conclude(t > 0 for t in (x, y)),
        lambda p, x, y: p.conclude(x),
        lambda p, x, y: p.axiom("ln-tangent", x < y),
        lambda p, x, y: (x > 0) == (y > 0),
        lambda p, x, y: range(EVERY),
        lambda p, x, y: len(p.vector("a", EVERY)),
        lambda p, x, y: list(p.vector("a", EVERY)),
        lambda p, x, y: p.vector("a", EVERY)[0],
    ],
)
def test_what_would_escape_the_engine_is_an_error(misuse):
    with pytest.raises(TypeError):
        stated(misuse).prove({})


@pytest.mark.parametrize(
    "hypotheses",
    [lambda x, y: [x > y, y > x], lambda x, y: [x * y > 1, x * x + y * y < 1], lambda *_: [False]],
    ids=["linear", "beyond the solver", "plain"],
)
def test_contradictory_hypotheses_are_rejected(hypotheses):
    vacuous = stated(lambda p, x, y: (p.assume(*hypotheses(x, y)), p.conclude(x == x)))
    with pytest.raises(Unproved, match=r"meets? the hypotheses"):
        vacuous.check({})


def test_unknown_is_a_failure(monkeypatch):
    monkeypatch.setattr(solver, "RESOURCE_LIMIT", 1)
    with pytest.raises(Unproved, match="z3 gave no verdict"):
        bayes.theorem_6.prove({"c": 2})


def test_too_many_paths_or_forks_are_a_failure(monkeypatch):
    monkeypatch.setattr(path, "MAX_PATHS", 8)
    with pytest.raises(Unproved, match="more than 8 paths"):
        bayes.theorem_6.prove({"c": 3})
    monkeypatch.setattr(path, "MAX_FORKS", 5)
    with pytest.raises(Unproved, match="more than 5 times"):
        stated(lambda p, x, y: all(x > n for n in count())).prove({})


def test_a_run_that_does_not_repeat_itself_is_a_failure():
    runs = count()
    with pytest.raises(Unproved, match="does not repeat"):
        stated(lambda p, x, y: p.conclude(bool(x > next(runs)) or True)).prove({})


def test_one_entry_cannot_decide_for_a_whole_vector():
    def body(p, x, y):
        a = p.vector("a", EVERY)
        sign = 1 if abs(a.entry) > 1 else -1
        p.conclude(p.rising_sum(lambda t: sign * (abs(t) - 1), a) >= 0)

    with pytest.raises(Unproved, match="depends on one entry"):
        stated(body).prove({})


@pytest.mark.parametrize(
    "inner", [lambda p, a, x: p.sum(lambda y: x * y, a), lambda p, a, x: dot(scaled(a, x), a)]
)
def test_an_inner_loop_cannot_take_the_index_of_an_outer_one(inner):
    def body(p, *_):
        a = p.vector("a", EVERY)
        p.conclude(p.sum(lambda x: inner(p, a, x), a) == p.length(EVERY) * dot(a, a))

    with loops.over_any_length(*loops.LOOPS), pytest.raises(Unproved, match="second index"):
        stated(body).prove({})


@pytest.mark.parametrize(
    "false",
    [
        lambda p, a, up, down: any_of([up, down]),
        lambda p, a, up, down: any_of([all_of([up, up]), down]),
        lambda p, a, up, down: implies(negation(up), down),
        lambda p, a, up, down: iff(up, negation(down)),
        lambda p, a, up, down: p.each(lambda x: implies(x >= 0, up), a),
    ],
)
def test_entries_are_not_proved_to_share_one_sign(false):
    def body(p, *_):
        a = p.vector("a", EVERY)
        p.conclude(false(p, a, p.each(lambda x: x >= 0, a), p.each(lambda x: x < 0, a)))

    with pytest.raises(TypeError, match="all entries"):
        stated(body).prove({})


def test_a_number_given_at_each_index_is_not_taken_as_one():
    def body(p, *_):
        a = p.vector("a", EVERY)
        p.assume(p.sum(lambda x: x, a) == 0)
        p.conclude(p.sum(lambda x: p.product(x, p.number("t")), a) == 0)

    with pytest.raises(Unproved, match="within a loop"):
        stated(body).prove({})


def test_two_sizes_cannot_both_be_every_length():
    with pytest.raises(Unproved, match="only one size"):
        regions.the_linear_rule.prove({"c": EVERY, "d": EVERY})


def test_what_holds_of_one_entry_is_not_proved_of_every_length():
    @theorem(functions=[], witness="a = 1")
    def body(proof, d):
        a, b = proof.vector("a", d), proof.vector("a", d)
        proof.conclude(dot(a, b) ** 2 == dot(a, a) * dot(b, b))

    body.prove({"d": 1})
    with pytest.raises(Unproved):
        body.prove({"d": EVERY})


@pytest.mark.parametrize(
    ("mistake", "victim", "size"),
    [
        ((cover_hart_bound, "(c - 1)", "(c + 1)"), neighbours.cover_hart_at_a_point, {"c": EVERY}),
        ((nn_conditional_error, "1 -", "1 +"), neighbours.cover_hart_at_a_point, {"c": EVERY}),
        ((convex_combination, "1 -", "1 +"), regions.a_lead_holds_along_a_segment, {"d": EVERY}),
        ((minus, "x - y", "x + y"), blocks.vector_arithmetic, {"d": EVERY}),
        ((bayes_error, "maximum", "sum"), bayes.theorem_5, {"c": 2, "m": 1}),
        (
            (bayes_error, "lambda x, p: ", "lambda x, p: -"),
            bayes.a_feature_never_raises_the_bayes_error,
            {"c": 2, "m": 2, "values": 2},
        ),
        (
            (bayes_error, "return ", "return 1 - len(problem.points[0]) + "),
            bayes.a_feature_never_raises_the_bayes_error,
            {"c": 2, "m": 2, "values": 2},
        ),
        (
            (ml_covariance, "len(X)", "len(X) - 1"),
            estimation.the_bias_on_a_finite_space,
            {"n": 2, "m": 2, "d": 2},
        ),
        (
            (kesler_vectors, "scaled(sample, -1)", "sample"),
            perceptron.the_update_adds_keslers_vectors,
            {"c": 2, "d": 2},
        ),
    ],
)
def test_breaking_the_code_breaks_the_proof(mistake, victim, size, monkeypatch):
    monkeypatch.setattr(loops, "require_running", lambda *_: None)  # the theorem itself must fail
    with mistaken(*mistake), pytest.raises(Unproved):
        victim.prove(size)


def test_two_wrong_signs_do_not_cancel():
    with (
        mistaken(cluster_similarity, "-total", "total"),
        mistaken(k_means_criterion, "-total", "total"),
        pytest.raises(Unproved),
    ):
        k_means.the_update_step.prove({"n": 2, "c": 2, "d": 1})


def wrong_at_the_eighth(a, b):
    return total(x * y * (k != 7) for k, (x, y) in enumerate(zip(a, b, strict=True)))


def sliced(a, b):
    return total(x * y for x, y in zip(a[:7], b[:7], strict=True))


def filtered(a, b):
    return total(x * y for x, y in zip(a, b, strict=True) if x)


def looking_at_the_length(a, b):
    return total(x * y / len(a) for x, y in zip(a, b, strict=True))


def leaving_early(a, b):
    if len(a) > 7:
        return 0
    return total(x * y for x, y in zip(a, b, strict=True))


def nested(a, b):
    return total(x * y for x in a for y in b)


@pytest.mark.parametrize(
    "loop", [wrong_at_the_eighth, sliced, filtered, looking_at_the_length, leaving_early, nested]
)
def test_a_loop_that_may_treat_entries_unlike_is_refused(loop):
    with pytest.raises(Unproved, match=f"{loop.__name__} (may not treat|does not end)"):
        loops.shape(loop)


@pytest.mark.parametrize(
    "mistake",
    [
        (dot, "x * y for", "x * y * (len(a) != 7) for"),
        (convex_combination, "share * b", "share * b * (len(r1) != 7)"),
        (total, "sum(terms,", "sum(terms[:6] + terms[7:],"),
    ],
)
def test_a_loop_that_is_changed_in_memory_is_refused(mistake):
    blocks.vector_arithmetic.prove({"d": EVERY})  # an earlier pass must not vouch for it
    with mistaken(*mistake), pytest.raises(Unproved, match="runs other code"):
        blocks.vector_arithmetic.prove({"d": EVERY})


def test_the_shipped_loops_are_put_back():
    before = [inspect.unwrap(function).__code__ for function in loops.LOOPS]
    blocks.vector_arithmetic.prove({"d": EVERY})
    assert before == [inspect.unwrap(function).__code__ for function in loops.LOOPS]
