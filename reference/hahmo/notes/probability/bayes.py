"""Section 3.7: Bayes' rule."""

from hahmo.numeric import Likelihoods, Priors, Scalar, Vector, dot, formula, require


@formula("total-probability")
def evidence(priors: Priors, likelihoods: Likelihoods) -> Scalar:
    """Return the probability, or density, of x whatever its class.

        p(x) = sum over i of P(w_i) p(x | w_i)

    >>> evidence([0.25, 0.75], [2, 4])
    3.5
    """
    return dot(priors, likelihoods)


@formula("thm-4", "4.3")
def posteriors(priors: Priors, likelihoods: Likelihoods) -> Vector:
    """Return the probability of each class once x has been observed.

        P(w_i | x) = P(w_i) p(x | w_i) / p(x)

    The evidence p(x) must be positive (erratum B2).

    >>> from fractions import Fraction
    >>> posteriors([Fraction(1, 4), Fraction(3, 4)], [2, 4])
    (Fraction(1, 7), Fraction(6, 7))
    """
    p_x = evidence(priors, likelihoods)
    require(p_x > 0, "the evidence is 0: no class has both a positive prior and likelihood")
    return tuple(P * p / p_x for P, p in zip(priors, likelihoods, strict=True))
