"""The options that write results to files. Every path is tried before the work starts."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from hahmo.crosscheck.reports.exports import as_csv, as_junit, report_names
from hahmo.crosscheck.reports.results import Result
from hahmo.files import require_writable, write_whole
from hahmo.numeric import require

CODE = {".py", ".m", ".r", ".mjs", ".cjs", ".js"}


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--csv", metavar="FILE", help="write a row for each result")
    add("--junit", metavar="FILE", help="write JUnit XML, for a CI server")
    add("--reports", metavar="DIR", help="write each full report to a file of its own")


class Outputs:
    """The files for the results of these names. None may be one of the `inputs`."""

    def __init__(self, options: Namespace, names: Sequence[str], inputs: Iterable[str]) -> None:
        wanted = [(options.csv, as_csv), (options.junit, as_junit)]
        self.tables = [(path, render) for path, render in wanted if path is not None]
        self.folder = None if options.reports is None else Path(options.reports)
        self.reports = [self.folder / name for name in report_names(names)] if self.folder else []
        taken = set(map(_identity, inputs))
        for path in [*(path for path, _ in self.tables), *self.reports]:
            # As in --csv *.py, where the name of the file was forgotten.
            require(Path(path).suffix.lower() not in CODE, f"will not write over the code {path}")
            require(_identity(path) not in taken, f"will not write over {path}: this run uses it")
            taken.add(_identity(path))
            is_due = self.folder and Path(path).parent == self.folder and not self.folder.exists()
            require_writable(self.folder if self.folder and is_due else path)

    def write(self, results: Mapping[int, Result]) -> None:
        """Write the results, which are given by their places among the names."""
        if self.folder:
            self.folder.mkdir(exist_ok=True)
        for path, render in self.tables:
            write_whole(path, render([results[place] for place in sorted(results)]))
        for place in results if self.folder else ():
            write_whole(self.reports[place], f"{results[place]}\n")


def _identity(path: str | Path) -> object:
    with suppress(OSError):
        status = os.stat(path)
        return status.st_dev, status.st_ino
    return os.path.realpath(path)
