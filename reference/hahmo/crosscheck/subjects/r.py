"""R subjects."""

import json
from collections.abc import Callable
from typing import Any, ClassVar

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.subjects.base import Language, shape
from hahmo.crosscheck.subjects.driven import Driven
from hahmo.crosscheck.subjects.process import DRIVERS, Process
from hahmo.crosscheck.worker import Layout


class R(Language):
    title = "R"
    first_label = 1
    containers = ("vectors and matrices",)
    transposes = ("t({0})",)
    forms: ClassVar = {
        "samples": ("t({0})", "as.data.frame({0})"),
        "labels": ("factor({0})",),
        "centres": ("t({0})", "unname(split({0}, row({0})))"),
        "covs": ("array(unlist({0}), c(dim({0}[[1]]), length({0})))",),
    }
    keyword = "{0} = {1}"
    point = "Q[i, ]"
    each_point = "lapply(seq_len(nrow(Q)), function(i) {0})"
    field = '{0}[["{1}"]]'
    item = "{0}[[{1}]]"
    unevaluated = "function() {0}"
    assignment = "{0} <- {1}"

    def __init__(self, number: Callable[[Any], str] = repr) -> None:
        self.number = number

    def literal(self, name: str, arguments: Arguments, layout: Layout) -> str:
        return self._array(arguments[name]).replace("inf", "Inf").replace("nan", "NaN")

    def _array(self, value: Any) -> str:
        if not (rank := len(shape(value))):
            return self.number(value)
        return f"{('c', 'rbind', 'list')[rank - 1]}({', '.join(map(self._array, value))})"


# R reads some decimals one unit off in the last place.
_EXACT = R(lambda x: float(x).hex())


class InR(Driven):
    language: Language = R()

    def start(self, process: Process) -> None:
        rscript = self.interpreter(
            "Rscript", "R, as in `apt install r-base-core` or `brew install r`"
        )
        words = [rscript, "--no-init-file", str(DRIVERS / "driver.R")]
        source = str(self.path) if self.source else ""
        process.start(words, process.work, source=source, name=self.name)
        self.choose(self.greeting(process)["result"] or {})
        if self.source:
            self.imports = [f"source({json.dumps(self.source, ensure_ascii=False)})"]

    def request(self, layout: Layout, arguments: Arguments) -> str:
        lines = _EXACT.assignments(arguments, layout)
        return "\n".join([f"f <- {self.name}", *lines, layout.expression])
