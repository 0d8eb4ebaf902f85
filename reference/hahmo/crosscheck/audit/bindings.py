"""Bindings: which function of a library does which operation. The data is in libraries/."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from math import dist
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.cases.draws import Plan
from hahmo.crosscheck.cases.families import DWARFED
from hahmo.crosscheck.cases.generated import families_of
from hahmo.crosscheck.checker import DEFAULT_TIMEOUT
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.reports.results import Finding
from hahmo.crosscheck.subjects import Unloadable, open_subject
from hahmo.crosscheck.worker import Layout

LIBRARIES = ("statistics", "numpy", "scipy", "sklearn", "r", "octave")

_OF_SEVERAL_FEATURES = re.compile(
    f".*features?|.*mixed units|strong correlation|.*columns|{DWARFED}"
)


def _has_an_idle_centre(case: Arguments) -> bool:
    nearest = {tuple(min(case["centres"], key=partial(dist, x))) for x in case["X"]}
    return len(nearest) < len(case["centres"])


# The kinds of cases that shrinking could stray into.
IS: dict[str, Callable[[Arguments], bool]] = {
    "one row": lambda case: len(case["X"]) == 1,
    "fewer rows than columns": lambda case: len(case["A"]) < len(case["A"][0]),
    "a column of zeros": lambda case: not all(map(any, zip(*case["A"], strict=True))),
    "a start with an idle centre": _has_an_idle_centre,
}


class Statement(NamedTuple):
    """Words of a function's own documentation that state a convention or a limit."""

    says: str
    cause: str | None = None  # as the checker names it
    gives: str | None = None  # or else a part of the wrong answer, or of the error's message
    since: str = "0"  # the first version known to have these words

    def covers(self, finding: Finding) -> bool:
        example = finding.counterexample
        if self.gives:
            return self.gives in (example.error or repr(example.got))
        return self.cause == finding.cause


class Binding(NamedTuple):
    subject: str
    operation: str
    call: str
    variant: str | None = None  # what sets it apart from the default call
    since: str = "0"
    one_feature: bool = False
    without: tuple[str, ...] = ()  # families of cases to leave out, and keys of IS
    documented: tuple[Statement, ...] = ()

    @property
    def function(self) -> str:
        name = self.subject.partition(":")[2]
        return f"{name}, {self.variant}" if self.variant else name

    def domain(self, operation: Operation) -> Operation:
        """The operation, on only such input as the function is meant for."""

        def with_one_feature(rng: Random, plan: Plan) -> Arguments:
            return operation.draw(rng, plan._replace(features=1))

        kept = [family for family in families_of(operation) if family not in self.without]
        if self.one_feature:
            kept = [family for family in kept if not _OF_SEVERAL_FEATURES.fullmatch(family)]
        return operation._replace(
            families=", ".join(kept),
            draw=with_one_feature if self.one_feature else operation.draw,
            admits=lambda case: not any(IS[kind](case) for kind in IS.keys() & set(self.without)),
        )


class Package(NamedTuple):
    """A part of a library that is installed, and has a version, by itself."""

    library: str
    name: str
    install: str
    version: dict[str, str]  # the subject and the call that tell it
    bindings: list[Binding]
    preamble: list[str]  # of a reproducer, so that it shows every digit
    shows: str = "{}"  # its last line, around the call

    def installed_version(self, python: str | None = None) -> str | None:
        subject = open_subject(self.version["subject"], timeout=DEFAULT_TIMEOUT, python=python)
        with closing(subject):
            try:
                outcome = subject.call(Layout(self.version["call"], False, None), {})
            except Unloadable:
                return None
        return None if outcome.failure else str(outcome.value).strip("'")

    def bindings_at(self, version: str) -> Iterator[Binding]:
        """The functions that this version has, each with what this version says of it."""
        for binding in self.bindings:
            if numbered(binding.since) <= numbered(version):
                said = (s for s in binding.documented if numbered(s.since) <= numbered(version))
                yield binding._replace(documented=tuple(said))


def packages_of(library: str) -> list[Package]:
    path = Path(__file__).with_name("libraries") / f"{library}.toml"
    shared = tomllib.loads(path.read_text("utf-8"))
    return [
        Package(library, bindings=list(_bindings(entry.pop("binding"))), **entry, **shared)
        for entry in shared.pop("package")
    ]


def numbered(version: str) -> list[int]:
    """
    >>> numbered("7.3-58.2") < numbered("7.3-66") and numbered("1.9") < numbered("1.10.0rc1")
    True
    """
    return list(map(int, re.findall(r"\d+", version)))


def _bindings(entries: list[dict[str, Any]]) -> Iterator[Binding]:
    for entry in entries:
        entry["documented"] = tuple(Statement(**each) for each in entry.get("documented", ()))
        entry["without"] = tuple(entry.get("without", ()))
        for operation in entry.pop("operations"):
            yield Binding(operation=operation, **entry)
