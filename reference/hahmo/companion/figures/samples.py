"""Made-up samples, the same in every run."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple


class Cloud(NamedTuple):
    size: int
    mean: Sequence[float]
    sd: Sequence[float]  # of each feature; they are independent


def drawn_from(*clouds: Cloud, seed: int) -> tuple[list[list[float]], list[int]]:
    """Return normal samples, to two decimals, and the index of the cloud of each."""
    random = Random(seed)
    y = [i for i, cloud in enumerate(clouds) for _ in range(cloud.size)]
    laws = [list(zip(cloud.mean, cloud.sd, strict=True)) for cloud in clouds]
    return [[round(random.gauss(*law), 2) for law in laws[i]] for i in y], y
