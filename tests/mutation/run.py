"""Mutation testing of hahmo.notes. Needs the extras `test`, `peers` and `mutation`, and fork."""

import argparse
import gc
import os
import re
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, settings
from mutants import NOTES, change, mutants
from tqdm import tqdm
from trials import KILLED, OUT_OF_BOUNDS, OUTCOMES, SURVIVED, Suite

from hahmo.laws import running

ROOT = Path(__file__).resolve().parents[2]
HARMLESS = ROOT / "tests/mutation/survivors.txt"
LAST_SURVIVORS = ROOT / "build/survivors.txt"
TESTS = [
    NOTES,
    ROOT / "tests/notes",
    ROOT / "tests/laws/test_laws.py",
    ROOT / "tests/crosscheck/test_answers.py",
    ROOT / "tests/crosscheck/test_by_enumeration.py",
]
PYTEST = "-qq -s --doctest-modules --assert=plain -p no:cacheprovider -p no:logging"


def arguments(tests):
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("tests", nargs="*", default=tests, help="paths for pytest, in place of the usual ones")
    add("--only", nargs="+", metavar="NAME", help="such as linear, or decision.bayes.bayes_rule")
    add("--sample", type=int, metavar="N", help="try N of the mutants")
    add("--seed", type=int, default=0, help="of the sample")
    add("--survivors", action="store_true", help="try only what survived the last run")
    return parser.parse_args()


def chosen(options, found):
    """The description and the source of each mutant to try, by function."""
    if options.only:
        prefixes = tuple(f"{name}." for name in options.only)
        found = [m for m in found if f"{m.function.name}.".startswith(prefixes)]
    if options.survivors:
        last = LAST_SURVIVORS.read_text("utf-8").splitlines()
        names = {line.partition(":")[0] for line in last}
        found = [m for m in found if m.function.name in names]
    if options.sample:
        found = Random(options.seed).sample(found, min(options.sample, len(found)))
    by_function = defaultdict(list)
    for mutant in found:
        source = mutant.source()
        description = f"{mutant.function.name}: {change(mutant.function.source(), source)}"
        if not options.survivors or description in last:
            by_function[mutant.function].append((description, source))
    return by_function


def outcomes(suite, function, variants):
    """Try first the tests that killed a mutant of this function, then the cheapest."""
    killers = set()
    for description, source in variants:
        tests = sorted(suite.reaching[function.name], key=lambda test: test not in killers)
        outcome, last_test = suite.trial(function, source, tests)
        if outcome != SURVIVED:
            killers.add(last_test)
        yield description, outcome
    # A kill is real only if the same test passes the unchanged function, put in by the same route.
    outcome, last_test = suite.trial(function, function.source(), list(killers))
    if outcome != SURVIVED:
        pytest.exit(f"{last_test.nodeid} also kills {function.name} as it is: {outcome}", 1)


def report(results, explained):
    """Return the survivors that the file does not explain. One with no verdict counts as such."""
    survivors = sorted(description for description, outcome in results if outcome != KILLED)
    LAST_SURVIVORS.parent.mkdir(exist_ok=True)
    LAST_SURVIVORS.write_text("".join(f"{line}\n" for line in survivors), "utf-8")
    harmless = [re.escape(line) for line in explained.read_text("utf-8").splitlines()]
    listed = re.compile("|".join(harmless).replace("…", ".*"))
    unlisted = [description for description in survivors if not listed.fullmatch(description)]
    for description in unlisted:
        print(f"Not in {explained.name}: {description}")
    for description in sorted(d for d, outcome in results if outcome == OUT_OF_BOUNDS):
        print(f"No verdict: {description}")
    counts, n = Counter(outcome for _, outcome in results), len(results)
    for outcome in OUTCOMES:
        print(f"{counts[outcome]:5} of {n}  {counts[outcome] / n:6.1%}  {outcome}")
    return unlisted


class Plugin:
    def __init__(self, by_function, explained):
        self.by_function, self.explained, self.unlisted = by_function, explained, []

    def pytest_sessionstart(self):
        """The first failure settles it, so Hypothesis need not shrink."""
        settings.register_profile("mutation", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("mutation")
        running.PHASES.remove(Phase.shrink)

    def pytest_runtestloop(self, session):
        if session.testsfailed or not session.items:
            raise session.Interrupted("the tests could not be collected")
        gc.freeze()
        suite = Suite(session.items, self.by_function)
        gc.freeze()  # or each child would copy the pages that its collector walks through
        results = []
        for function, variants in tqdm(self.by_function.items(), unit=" functions", disable=None):
            results += outcomes(suite, function, variants)
        self.unlisted = report(results, self.explained)
        return True


def main(candidates, tests, explained):
    """Return the survivors that the file does not explain."""
    options = arguments(tests)
    paths = [str(Path(path).resolve()) for path in options.tests]
    os.chdir(ROOT)  # mutmut reads pyproject.toml here
    plugin = Plugin(chosen(options, list(candidates())), explained)
    if not plugin.by_function:
        raise SystemExit("There is no such mutant.")
    if status := pytest.main([*PYTEST.split(), *paths], [plugin]):
        raise SystemExit(status)
    return plugin.unlisted


if __name__ == "__main__":
    main(mutants, TESTS, HARMLESS)
