"""Chapter 8: clustering."""

from typing import TYPE_CHECKING

from hahmo.notes import on_first_use

if TYPE_CHECKING:
    from hahmo.notes.clustering.criterion import cluster_similarity, k_means_criterion, partition
    from hahmo.notes.clustering.em import (
        Fit,
        e_step,
        em_step,
        em_steps,
        m_step,
        mixture_log_likelihood,
    )
    from hahmo.notes.clustering.lloyd import (
        Clustering,
        k_means,
        k_means_assignment,
        k_means_start,
        k_means_steps,
        k_means_update,
    )
    from hahmo.notes.clustering.mixture import (
        GaussianMixture,
        log_mixture_density,
        mixture_density,
        mixture_joint,
        normal_mixture_density,
    )
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "Clustering",
    "Fit",
    "GaussianMixture",
    "cluster_similarity",
    "e_step",
    "em_step",
    "em_steps",
    "k_means",
    "k_means_assignment",
    "k_means_criterion",
    "k_means_start",
    "k_means_steps",
    "k_means_update",
    "log_mixture_density",
    "m_step",
    "mixture_density",
    "mixture_joint",
    "mixture_log_likelihood",
    "normal_mixture_density",
    "partition",
]
