"""Section 4.3: the Bayes classifier."""

from hahmo.notes.decision.kinds import Posteriors
from hahmo.numeric import Classes, Decision, Likelihoods, Priors, Vector, arg_max, formula
from hahmo.numeric.entrywise import products


@formula("4.6")
def bayes_rule(posteriors: Posteriors, classes: Classes | None = None) -> Decision:
    """Return the most probable class once x has been observed.

        alpha(x) = arg max over i of P(w_i | x)

    The classes default to 0, 1, ... This is the decision rule. Bayes' theorem, which gives the
    posteriors, is `hahmo.notes.probability.bayes_rule`.

    >>> bayes_rule([0.25, 0.375, 0.375])
    Decision(label=1, admissible=(1, 2))
    """
    return arg_max(posteriors, classes)


@formula("error-as-joint")
def joint_densities(priors: Priors, likelihoods: Likelihoods) -> Vector:
    """Return the probability, or density, of x together with each class.

        p(x, w_i) = p(x | w_i) P(w_i)

    >>> joint_densities([0.25, 0.75], [2, 4])
    (0.5, 3.0)
    """
    return products(likelihoods, priors)


@formula("4.7")
def bayes_rule_from_likelihoods(
    priors: Priors, likelihoods: Likelihoods, classes: Classes | None = None
) -> Decision:
    """Return the Bayes decision without dividing by the evidence.

        alpha(x) = arg max over i of p(x | w_i) P(w_i)

    It is (4.6) wherever p(x) > 0. Elsewhere all classes tie.

    >>> bayes_rule_from_likelihoods([0.25, 0.75], [4, 1], ["a", "b"]).label
    'a'
    """
    return arg_max(joint_densities(priors, likelihoods), classes)
