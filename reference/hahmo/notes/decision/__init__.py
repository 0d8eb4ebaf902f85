"""Chapter 4: Bayesian decision theory."""

from typing import TYPE_CHECKING

from hahmo.notes import on_first_use

if TYPE_CHECKING:
    from hahmo.notes.decision.bayes import bayes_rule, bayes_rule_from_likelihoods, joint_densities
    from hahmo.notes.decision.binary import (
        BernoulliClassifier,
        bernoulli_bayes_error,
        bernoulli_discriminant,
        bernoulli_likelihood,
        bernoulli_log_discriminant,
        bernoulli_posteriors,
        bernoulli_problem,
        bernoulli_two_class_weights,
        bernoulli_weights,
    )
    from hahmo.notes.decision.binomial import (
        binomial_error,
        binomial_error_curve,
        binomial_threshold,
        count_cdf,
        count_probability,
        threshold_error,
    )
    from hahmo.notes.decision.discriminants import (
        DiscriminantClassifier,
        Weights,
        in_region,
        linear_discriminant,
        on_surface,
        two_class_rule,
    )
    from hahmo.notes.decision.ellipsoidal import (
        QuadraticWeights,
        quadratic_discriminant,
        quadratic_weights,
        shared_covariance_discriminant,
        shared_covariance_weights,
    )
    from hahmo.notes.decision.error import (
        bayes_error,
        classification_error,
        conditional_error,
        error_by_regions,
        error_from_likelihoods,
    )
    from hahmo.notes.decision.gaussian import (
        GaussianClassifier,
        gaussian_discriminant,
        gaussian_posteriors,
        log_normal_densities,
        log_normal_density,
    )
    from hahmo.notes.decision.normal_error import (
        linear_rule_error,
        normal_problem,
        shared_covariance_error,
    )
    from hahmo.notes.decision.problem import (
        ContinuousProblem,
        DiscreteProblem,
        Problem,
        decision_regions,
    )
    from hahmo.notes.decision.risk import (
        bayes_risk,
        conditional_risks,
        minimum_risk_rule,
        total_risk,
        with_rejection,
        zero_one_loss,
    )
    from hahmo.notes.decision.spherical import (
        MinimumDistanceClassifier,
        expanded_spherical_discriminant,
        linear_spherical_discriminant,
        spherical_discriminant,
        spherical_weights,
        squared_norm,
    )
    from hahmo.notes.decision.univariate import (
        Partition,
        univariate_bayes_error,
        univariate_error,
        univariate_regions,
        univariate_risk,
    )
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "BernoulliClassifier",
    "ContinuousProblem",
    "DiscreteProblem",
    "DiscriminantClassifier",
    "GaussianClassifier",
    "MinimumDistanceClassifier",
    "Partition",
    "Problem",
    "QuadraticWeights",
    "Weights",
    "bayes_error",
    "bayes_risk",
    "bayes_rule",
    "bayes_rule_from_likelihoods",
    "bernoulli_bayes_error",
    "bernoulli_discriminant",
    "bernoulli_likelihood",
    "bernoulli_log_discriminant",
    "bernoulli_posteriors",
    "bernoulli_problem",
    "bernoulli_two_class_weights",
    "bernoulli_weights",
    "binomial_error",
    "binomial_error_curve",
    "binomial_threshold",
    "classification_error",
    "conditional_error",
    "conditional_risks",
    "count_cdf",
    "count_probability",
    "decision_regions",
    "error_by_regions",
    "error_from_likelihoods",
    "expanded_spherical_discriminant",
    "gaussian_discriminant",
    "gaussian_posteriors",
    "in_region",
    "joint_densities",
    "linear_discriminant",
    "linear_rule_error",
    "linear_spherical_discriminant",
    "log_normal_densities",
    "log_normal_density",
    "minimum_risk_rule",
    "normal_problem",
    "on_surface",
    "quadratic_discriminant",
    "quadratic_weights",
    "shared_covariance_discriminant",
    "shared_covariance_error",
    "shared_covariance_weights",
    "spherical_discriminant",
    "spherical_weights",
    "squared_norm",
    "threshold_error",
    "total_risk",
    "two_class_rule",
    "univariate_bayes_error",
    "univariate_error",
    "univariate_regions",
    "univariate_risk",
    "with_rejection",
    "zero_one_loss",
]
