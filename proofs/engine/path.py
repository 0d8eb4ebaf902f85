"""One run of a theorem on symbols: its atoms, its facts, and the branches that it takes."""

from collections.abc import Callable
from contextlib import suppress

from proofs.engine import ring, solver
from proofs.engine.conditions import Claim, Condition, checked, negation
from proofs.engine.ring import Polynomial
from proofs.engine.solver import Unproved

MAX_PATHS, MAX_FORKS = 1000, 100

Forks = list[tuple[str, bool]]


class Excluded(BaseException):
    """A hypothesis is false on this path, so the theorem says nothing of it."""


class Path:
    def __init__(self, plan: Forks) -> None:
        self.plan = plan  # the first forks, as an earlier path left them
        self.forks: Forks = []
        self.atoms: list[tuple[str, tuple[Polynomial, ...]]] = []
        self.roots: dict[int, tuple[int, Polynomial]] = {}
        self.indexed: set[int] = set()  # atoms that vary along a vector of any length
        self.is_at_an_entry = False  # of such a vector
        self.facts: dict[str, Condition] = {}
        self.obligations: set[str] = set()  # what z3 found unsatisfiable

    def variable(self) -> int:
        self.atoms.append(("variable", ()))
        return len(self.atoms) - 1

    def atom(self, op: str, *args: Polynomial) -> tuple[int, bool]:
        """The atom op(*args), and whether it is new. Equal arguments give the same atom."""
        for atom, (known_op, known) in enumerate(self.atoms):
            if known_op == op and all(map(self._are_identical, known, args)):
                return atom, False
        self.atoms.append((op, args))
        if op != "sum" and any(ring.atoms(p) & self.indexed for p in args):
            self.indexed.add(len(self.atoms) - 1)
        return len(self.atoms) - 1, True

    def grant(self, claim: Claim) -> None:
        """Take a claim as a fact, with no proof."""
        if isinstance(claim, Condition):
            assert claim.path is self, "a symbol has left its path"
            self.facts[claim.text] = claim
        elif not checked(claim):
            raise Unproved("a plain falsehood was granted")

    def demand(self, claim: Claim, what: str) -> None:
        if not self.follows(claim):
            raise Unproved(f"{what} does not follow")

    def follows(self, claim: Claim) -> bool:
        if not isinstance(claim, Condition):
            return bool(checked(claim))
        assert claim.path is self, "a symbol has left its path"
        if self._is_identity(claim):
            return True
        monomials = claim.monomials.union(*(fact.monomials for fact in self.facts.values()))
        script = solver.obligation(self.facts, claim.text, monomials)
        if proved := solver.is_unsatisfiable(script, solver.RESOURCE_LIMIT):
            self.obligations.add(script)
        return proved

    def decide(self, condition: Condition) -> bool:
        """The truth of a comparison. If the facts leave it open, another path takes it as false."""
        if self.follows(condition):
            return True
        if self.follows(negation(condition)):
            return False
        if any(atom in self.indexed for monomial in condition.monomials for atom, _ in monomial):
            raise Unproved("a branch depends on one entry of a vector of any length")
        if (depth := len(self.forks)) == MAX_FORKS:
            raise Unproved(f"a path forks more than {MAX_FORKS} times")
        choice = self.plan[depth][1] if depth < len(self.plan) else True
        self.forks.append((condition.text, choice))
        self.grant(condition if choice else negation(condition))
        return choice

    def _are_identical(self, p: Polynomial, q: Polynomial) -> bool:
        return ring.vanishes(ring.subtract(p, q), self.roots)

    def _is_identity(self, claim: Condition) -> bool:
        if claim.op == "and":
            return all(map(self._is_identity, claim.parts))
        return claim.op == "=" and ring.vanishes(claim.p, self.roots)


def explore(run: Callable[[Path], None]) -> list[Path]:
    """Run once for each way through the branches, and return all these paths."""
    plans: list[Forks] = [[]]
    paths: list[Path] = []
    while plans:
        if len(paths) == MAX_PATHS:
            raise Unproved(f"there are more than {MAX_PATHS} paths")
        paths.append(path := Path(plans.pop()))
        with suppress(Excluded):
            run(path)
        if path.forks[: len(path.plan)] != path.plan:
            raise Unproved("the run does not repeat itself, so a branch may have been missed")
        for depth in range(len(path.plan), len(path.forks)):
            plans.append([*path.forks[:depth], (path.forks[depth][0], False)])
    return paths
