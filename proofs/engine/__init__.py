"""The proof checker.

Read it in this order: ring, solver, conditions, path, terms, loops, proof, theorem.
"""

from proofs.engine.conditions import all_of, any_of, equal, iff, implies
from proofs.engine.proof import Proof
from proofs.engine.theorem import Theorem, theorem

__all__ = ["Proof", "Theorem", "all_of", "any_of", "equal", "iff", "implies", "theorem"]
