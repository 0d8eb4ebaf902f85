"""A theorem: its statement, what it covers, and the two ways to run it."""

import inspect
from collections.abc import Callable, Sequence
from contextvars import copy_context
from dataclasses import dataclass
from itertools import product
from typing import Any

from hahmo.numeric import InvalidInput
from hahmo.numeric.boundary import current_call
from hahmo.numeric.reading import Reading
from proofs.engine.loops import LOOPS, over_any_length
from proofs.engine.path import Excluded, Path, explore
from proofs.engine.proof import EVERY, Proof
from proofs.engine.solver import Unproved

WITNESS_LENGTH = 4  # of a vector of every length

Size = dict[str, Any]  # a count, or EVERY


@dataclass(frozen=True)
class Theorem:
    body: Callable[..., None]
    ids: tuple[str, ...]
    functions: Sequence[Any]
    grids: Sequence[str]
    witness: str
    axioms: Sequence[str]

    @property
    def name(self) -> str:
        return f"{self.body.__module__}.{self.body.__name__}"

    @property
    def statement(self) -> str:
        """The first paragraph of the docstring. The rest is about the proof."""
        return " ".join((inspect.getdoc(self.body) or "").partition("\n\n")[0].split())

    def sizes(self) -> list[Size]:
        return [
            {name: x if x == EVERY else int(x) for name, x in zip(grid, row, strict=True)}
            for grid in map(_parsed, self.grids)
            for row in product(*grid.values())
        ]

    def check(self, size: Size) -> None:
        """The witness shows that the hypotheses can hold; otherwise anything would follow."""
        self.run_on(self.witness, size)
        self.prove(size)

    def prove(self, size: Size) -> set[str]:
        """Prove it for all real values at one size. Return the obligations that z3 discharged."""
        if list(size.values()).count(EVERY) > 1:
            raise Unproved("only one size can be every length")
        finished: list[Proof] = []
        with over_any_length(*(LOOPS if EVERY in size.values() else ())):
            paths = explore(lambda path: finished.append(self._run(path, "", size)))
        if not finished:
            raise Unproved("no path meets the hypotheses")
        if (used := set().union(*(proof.axioms for proof in finished))) - set(self.axioms):
            raise Unproved(f"it uses the axioms {sorted(used)}, but declares {self.axioms}")
        return set().union(*(path.obligations for path in paths))

    def run_on(self, values: str, size: Size) -> None:
        """Run it on numbers, which take the fast routes of the kernels."""
        lengths = {name: WITNESS_LENGTH if n == EVERY else n for name, n in size.items()}
        try:
            self._run(None, values, lengths)
        except Excluded:
            raise Unproved("the numbers do not meet the hypotheses") from None

    def _run(self, path: Path | None, values: str, size: Size) -> Proof:
        proof, inside = Proof(path, _parsed(values)), copy_context()
        inside.run(current_call.set, Reading())  # as between formulas: nothing is rounded
        try:
            inside.run(self.body, proof, **size)
        except InvalidInput as error:
            raise Unproved(f"the code may refuse: {error}") from error
        if not proof.has_concluded:
            raise Unproved("a path ends with no conclusion")
        return proof


def theorem(
    *ids: str,
    functions: Sequence[Any],
    sizes: str | Sequence[str] = "",
    witness: str,
    axioms: Sequence[str] = (),
) -> Callable[[Callable[..., None]], Theorem]:
    """Declare a theorem about these ids of the notes, and these shipped functions.

    `sizes` such as "c = 2, 3; d = every" stands for all combinations. In a `witness` such as
    "x = 3, 1/2; h = 2", the numbers of each name take its values in turn, round and round.
    """
    grids = [sizes] if isinstance(sizes, str) else sizes
    return lambda body: Theorem(body, ids, functions, grids, witness, axioms)


def _parsed(text: str) -> dict[str, list[str]]:
    parts = (part.split("=") for part in text.replace(" ", "").split(";") if part)
    return {name: values.split(",") for name, values in parts}
