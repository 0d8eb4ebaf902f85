"""The demonstration: the notes' iris result and three checks, all run live."""

from dataclasses import dataclass

from hahmo.crosscheck.checker import check
from hahmo.crosscheck.reports.results import Result
from hahmo.experiment import Evaluation, evaluate
from hahmo.text import Record


@dataclass
class Demo(Record):
    iris: Evaluation
    results: list[Result]

    def __str__(self) -> str:
        sound, other_convention, faulty = self.results
        return "\n\n".join(
            [
                f"1. The notes get 4/150 on the irises (section 7.3). Do we?\n\n{self.iris}",
                f"2. Is Python's own statistics module right?\n\n{sound}\n\n{other_convention}",
                f"3. This function passes any test on ordinary numbers. Is it right?\n\n{faulty}",
                "Now try your own:  hahmo check covariance mine.py:cov",
            ]
        )


def demo() -> Demo:
    """Run the demonstration. Print the result to read it."""
    return Demo(
        evaluate("iris", "qda", "leave-one-out", priors="equal"),
        [
            check("mean", "statistics:fmean"),
            check("covariance", "statistics:covariance"),
            check("covariance", "hahmo.data.faulty:one_pass_covariance"),
        ],
    )
