"""hahmo's own operations as subjects, for the portable laws that have no claim in the notes."""

from collections.abc import Iterator

from hahmo.crosscheck.answers import compute
from hahmo.laws.portable.examination import examining
from hahmo.laws.running import Verdict

_CLASSIFY = "X=X, y=y, Q=Q"
CALLS = [
    f"f('nearest-mean', {_CLASSIFY})",
    f"f('lda-posterior', {_CLASSIFY})",
    f"f('qda-posterior', {_CLASSIFY})",
    f"f('knn', {_CLASSIFY}, k=3)",
    "f('normal-pdf', x=x, mean=mean, cov=cov)",
    "f('euclidean', a=a, b=b)",
]


def run_on_own(id: str, cases: int, seed: int) -> Verdict:
    """Run a law on each of the operations that owes it, until one fails."""
    total = Verdict(id)
    for call, verdict in _verdicts(id, cases, seed):
        if not verdict:
            verdict.failure = f"{call}: {verdict.failure}"
            return verdict
        total.cases += verdict.cases
        total.excused += verdict.excused
    return total


def _verdicts(id: str, cases: int, seed: int) -> Iterator[tuple[str, Verdict]]:
    for call in CALLS:
        with examining(compute, call) as examination:
            examination.examinee.description = call  # there, and not in f, stands its name
            if id not in examination.excuses():
                yield call, examination.run(id, cases, seed)
