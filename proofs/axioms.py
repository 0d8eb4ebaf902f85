"""All that a theorem may take on trust. Each use names its instance, which the witness tests."""

from collections.abc import Callable

from hahmo.numeric import Scalar, exp, ln
from proofs.engine import Proof, all_of, iff
from proofs.engine.conditions import Claim

AXIOMS = {
    "ln-product": "ln(ab) = ln a + ln b for positive a and b.",
    "ln-increasing": "For positive a and b, ln a and ln b are in the same order as a and b.",
    "ln-tangent": "ln t <= t - 1 for positive t.",
    "ln-exp": "ln(exp t) = t.",
    "exp-increasing": "exp a and exp b are in the same order as a and b.",
    "ldl": "A positive definite matrix is L D L', with L unit lower triangular and D diagonal "
    "and positive.",
    "gram": "If vectors are independent, no leading minor of their Gram matrix is 0.",
    "descent": "A quantity that is never negative cannot fall by a fixed positive amount for ever.",
}


def _instance(proof: Proof, name: str, claim: Claim) -> None:
    proof.axiom(name)
    proof._grant(claim)


def _keeps_order(f: Callable[[Scalar], Scalar], a: Scalar, b: Scalar) -> Claim:
    return all_of([iff(a < b, f(a) < f(b)), iff(b < a, f(b) < f(a))])


def ln_product(proof: Proof, a: Scalar, b: Scalar) -> None:
    a, b = proof.exact(a), proof.exact(b)
    _instance(proof, "ln-product", ln(proof.product(a, b)) == ln(a) + ln(b))


def ln_quotient(proof: Proof, a: Scalar, b: Scalar) -> None:
    """ln(a / b) = ln a - ln b, as a case of the product rule."""
    ln_product(proof, proof.product(a, 1 / b), b)


def ln_increasing(proof: Proof, a: Scalar, b: Scalar) -> None:
    _instance(proof, "ln-increasing", _keeps_order(ln, a, b))


def ln_tangent(proof: Proof, t: Scalar) -> None:
    _instance(proof, "ln-tangent", ln(t) <= t - 1)


def ln_exp(proof: Proof, t: Scalar) -> None:
    _instance(proof, "ln-exp", ln(exp(t)) == t)


def exp_increasing(proof: Proof, a: Scalar, b: Scalar) -> None:
    _instance(proof, "exp-increasing", _keeps_order(exp, a, b))
