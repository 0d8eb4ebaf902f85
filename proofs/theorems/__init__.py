"""The theorems, a module a topic. ../README.md explains their sizes."""

from importlib import import_module

from proofs.engine import Theorem

TOPICS = (
    "blocks probability bayes risk normal binary estimation parzen metrics neighbours "
    "regions perceptron squares k_means em"
)

THEOREMS = [
    member
    for topic in TOPICS.split()
    for member in vars(import_module(f"{__name__}.{topic}")).values()
    if isinstance(member, Theorem)
]
