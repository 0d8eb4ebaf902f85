"""JavaScript subjects, run by Node.js."""

import json
from typing import ClassVar

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.subjects.base import Language
from hahmo.crosscheck.subjects.driven import Driven
from hahmo.crosscheck.subjects.process import DRIVERS, Process
from hahmo.crosscheck.worker import Layout


class JavaScript(Language):
    title = "JavaScript"
    has_true = True
    containers = ("arrays",)
    transposes = ("{0}[0].map((_, j) => {0}.map(row => row[j]))",)
    forms: ClassVar = {"samples": transposes, "centres": transposes}
    each_point = "Q.map(q => {0})"
    field = "(await {0})[{1!r}]"
    item = "(await {0})[{1}]"
    unevaluated = "async () => ({0})"
    assignment = "var {0} = {1};"

    def literal(self, name: str, arguments: Arguments, layout: Layout) -> str:
        return json.dumps(arguments[name])


class InNode(Driven):
    language: Language = JavaScript()

    def start(self, process: Process) -> None:
        node = self.interpreter(
            "node", "Node.js, as in `apt install nodejs` or `brew install node`"
        )
        source = str(self.path) if self.source else ""
        words = [node, str(DRIVERS / "driver.mjs")]
        process.start(words, process.work, source=source, name=self.name)
        greeting = self.greeting(process)
        self.choose(greeting["functions"])
        if self.source:
            path = self.source if self.source.startswith(("/", "./", "../")) else f"./{self.source}"
            is_plain = not set(path) & set("#?%\\")
            module = f"(await import({json.dumps(path if is_plain else self.path.as_uri())}))"
            name = self.name.partition(".")[0]
            if route := greeting["routes"].get(name):
                self.imports = [f"var {name} = {module}{route};"]
            else:
                self.imports = [f"// {name} is in {json.dumps(self.source)}"]

    def request(self, layout: Layout, arguments: Arguments) -> str:
        lines = self.language.assignments(arguments, layout)
        return "\n".join([self.name, *lines, f"return ({layout.expression}\n);"])
