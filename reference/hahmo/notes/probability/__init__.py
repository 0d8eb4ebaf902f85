"""Chapter 3: probability."""

from typing import TYPE_CHECKING

from hahmo.notes import on_first_use

if TYPE_CHECKING:
    from hahmo.notes.probability.axioms import BrokenAxiom, broken_axiom
    from hahmo.notes.probability.bayes import (
        bayes_rule,
        event_posterior,
        evidence,
        partition_posteriors,
        posterior_density,
        posteriors,
        product_rule,
        total_probability,
    )
    from hahmo.notes.probability.continuous import (
        cdf_from_density,
        conditional_density,
        density_from_cdf,
        independent_density,
        marginal_density,
        region_probability,
    )
    from hahmo.notes.probability.discrete import (
        DiscreteLaw,
        is_at_most,
        is_below,
        joint_law,
        law_of,
    )
    from hahmo.notes.probability.independence import (
        are_independent,
        are_mutually_independent,
        are_pairwise_independent,
        conditional_probability,
        dependent_events,
    )
    from hahmo.notes.probability.normal import (
        is_positive_definite,
        normal_cdf,
        normal_density,
        normal_peak,
        normal_probability,
        univariate_normal_density,
    )
    from hahmo.notes.probability.normal_maps import (
        Normal,
        are_independent_components,
        are_independent_maps,
        independent_normal_sum,
        normal_linear_map,
        normal_marginal,
        normal_sum,
    )
    from hahmo.notes.probability.spaces import (
        FiniteSpace,
        are_exclusive,
        classical_probability,
        complement,
        equally_likely,
        intersection,
        is_partition,
        joint_probability,
        union,
    )
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "BrokenAxiom",
    "DiscreteLaw",
    "FiniteSpace",
    "Normal",
    "are_exclusive",
    "are_independent",
    "are_independent_components",
    "are_independent_maps",
    "are_mutually_independent",
    "are_pairwise_independent",
    "bayes_rule",
    "broken_axiom",
    "cdf_from_density",
    "classical_probability",
    "complement",
    "conditional_density",
    "conditional_probability",
    "density_from_cdf",
    "dependent_events",
    "equally_likely",
    "event_posterior",
    "evidence",
    "independent_density",
    "independent_normal_sum",
    "intersection",
    "is_at_most",
    "is_below",
    "is_partition",
    "is_positive_definite",
    "joint_law",
    "joint_probability",
    "law_of",
    "marginal_density",
    "normal_cdf",
    "normal_density",
    "normal_linear_map",
    "normal_marginal",
    "normal_peak",
    "normal_probability",
    "normal_sum",
    "partition_posteriors",
    "posterior_density",
    "posteriors",
    "product_rule",
    "region_probability",
    "total_probability",
    "union",
    "univariate_normal_density",
]
