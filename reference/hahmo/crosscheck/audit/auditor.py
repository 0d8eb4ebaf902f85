"""Which bindings there are to check on this machine, and the check of each."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hahmo.crosscheck.audit.bindings import LIBRARIES, Binding, Package, packages_of
from hahmo.crosscheck.audit.results import Audited, Missing, explained
from hahmo.crosscheck.checker import DEFAULT_CASES, Checker
from hahmo.crosscheck.naming.causes import CONVENTIONS
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.reports.results import Result
from hahmo.numeric import one_of, require
from hahmo.text import shell_line


class Task(NamedTuple):
    package: Package
    version: str
    binding: Binding


@dataclass
class Auditor:
    """With no libraries, those that are installed. Its subjects are the keys of `tasks`."""

    libraries: Sequence[str] = ()
    operations: Sequence[str] = ()
    seed: int = 0
    cases: int = DEFAULT_CASES
    python: str | None = None

    def __post_init__(self) -> None:
        named = [one_of("library", name, LIBRARIES) for name in self.libraries]
        self.operations = [one_of("operation", name, OPERATIONS) for name in self.operations]
        require(not self.python or shutil.which(self.python), f"there is no program {self.python}")
        Checker("mean", cases=self.cases)  # to refuse a bad number before any work
        self.tasks: dict[str, Task] = {}
        self.missing: list[Missing] = []
        for library in dict.fromkeys(named or LIBRARIES):
            base, *others = packages_of(library)
            if self._add(base):
                for package in others:
                    self._add(package)
            else:
                where = f" for {self.python}" if self.python else ""
                require(not named, f"{base.name} is not installed{where}. Install {base.install}")
        wanted = " or ".join(self.operations) or "an operation"
        require(self.tasks, f"there is nothing to audit: none of these libraries offers {wanted}")

    def check(self, subject: str, *, command: bool = False) -> Audited:
        task = self.tasks[subject]
        return self._audited(task, self._checker(task.binding).check(task.binding.subject))

    def unchecked(self, subject: str, *, command: bool = False) -> Audited:
        task = self.tasks[subject]
        return self._audited(task, self._checker(task.binding).unchecked(task.binding.subject))

    def _add(self, package: Package) -> bool:
        """Take on the package's bindings, if it is installed."""
        if not (version := package.installed_version(self.python)):
            self.missing.append(Missing(package.library, package.name, package.install))
            return False
        for binding in package.bindings_at(version):
            if not self.operations or binding.operation in self.operations:
                name = f"{package.library} {binding.function} {binding.operation}"
                self.tasks[name] = Task(package, version, binding)
        return True

    def _checker(self, binding: Binding) -> Checker:
        return Checker(
            binding.operation,
            call=binding.call,
            accept=[s.cause for s in binding.documented if s.cause and s.cause in CONVENTIONS],
            cases=self.cases,
            seed=self.seed,
            python=self.python,
            domain=binding.domain,
        )

    def _audited(self, task: Task, result: Result) -> Audited:
        package, version, binding = task
        words = ["hahmo", "audit", package.library, "--operation", binding.operation]
        words += ["--python", self.python] if self.python else []
        words += ["--cases", str(self.cases)] * (self.cases != DEFAULT_CASES)
        result.replay = shell_line([*words, "--seed", str(self.seed)])
        result.findings = [explained(f, result, package, binding) for f in result.findings]
        return Audited(
            **vars(result),
            library=package.library,
            package=package.name,
            version=version,
            function=binding.function,
        )
