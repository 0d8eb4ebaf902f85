"""The answer to a query, as fields and as text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import indent
from typing import TYPE_CHECKING, Any

from hahmo.companion.examples import Step
from hahmo.companion.inventory import INVENTORY, SECTIONS
from hahmo.companion.proofs import PROOFS
from hahmo.companion.terminal import WIDTH, folded, paragraph, table
from hahmo.text import Record

if TYPE_CHECKING:
    from hahmo.companion.usage import Usage

_JUDGED = "The errata are judged from a transcript of the notes, not from the printed pages."


@dataclass
class Source(Record):
    function: str  # its import path
    import_line: str
    description: list[str]  # the paragraphs of its docstring, with its conditions
    code: str


@dataclass
class Explanation(Record):
    id: str
    section: str
    kind: str
    statement: str
    functions: list[str] = field(default_factory=list)
    errata: list[str] = field(default_factory=list)
    laws: list[str] = field(default_factory=list)
    proofs: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)  # one for each of the laws
    title: str = ""  # of a chapter or a section
    sections: list[str] = field(default_factory=list)  # those within it
    fix: str = ""  # of a cause
    operations: list[str] = field(default_factory=list)  # in which the check knows the cause
    errata_texts: list[dict[str, str]] = field(default_factory=list)  # one for each of the errata
    # The rest depends on the name by which the id was asked for.
    operation: "Usage | None" = field(default=None, compare=False)
    source: Source | None = field(default=None, compare=False)
    worked: list[Step] = field(default_factory=list, compare=False)
    terms: list[dict[str, Any]] = field(default_factory=list, compare=False)
    ids: list[str] = field(default_factory=list, compare=False)  # where to read on
    also: list["Explanation"] = field(default_factory=list, compare=False)  # of the same name

    def __str__(self) -> str:
        return self.text()

    def text(self, encoding: str = "utf-8") -> str:
        blocks = ["\n".join([title, *lines]) for title, lines in self._blocks(encoding) if lines]
        blocks += (f"{'-' * WIDTH}\n{other.text(encoding)}" for other in self.also)
        return "\n\n".join([*blocks, str(self.operation)] if self.operation else blocks)

    def _blocks(self, encoding: str) -> Iterator[tuple[str, list[str]]]:
        """Titles with their lines. Those without lines are left out."""

        def prose(*texts: str) -> list[str]:
            return [paragraph(text, encoding) for text in texts if text]

        def defined(names: list[str], texts: list[str]) -> list[str]:
            pairs = zip(names, texts, strict=True)
            return [f"  {name}\n{paragraph(text, encoding, ' ' * 4)}" for name, text in pairs]

        yield self._heading(), prose(self.statement)
        yield "Also below", prose(", ".join(f"{other.kind} {other.id}" for other in self.also))
        yield "Glossary", prose(*map(_gloss, self.terms))
        yield "What to do", prose(self.fix)
        yield "The check can name it in", prose(", ".join(self.operations))
        yield "Functions", [f"  {path}" for path in self.functions]
        if source := self.source:
            parts = [_code(source.import_line), _code(source.code)]
            parts += (_described(text, encoding) for text in source.description)
            yield f"Source of {source.function.split('.', 3)[3]}", ["\n\n".join(parts)]
        gap = "\n\n" if self.kind == "example" else "\n"
        steps = gap.join(_step(step, encoding) for step in self.worked)
        yield "Worked example", [steps] if steps else []
        yield f"Laws  (hahmo laws {self.id})", defined(self.laws, self.claims)
        for name in self.proofs:
            yield (
                f"Proof {name.removeprefix('proofs.theorems.')}",
                prose(*PROOFS[name].paragraphs()),
            )
        for id, title, remark, counterexample in map(dict.values, self.errata_texts):
            refuted = counterexample and f"Counterexample: {counterexample}"
            lines = prose(remark, refuted, _JUDGED if id == self.errata[-1] else "")
            yield paragraph(f"Erratum {id}: {title}", encoding, "", " " * 4), lines
        yield "Sections", table([(n, SECTIONS[n].title) for n in self.sections], encoding)
        statements = [INVENTORY[id].statement for id in self.ids]
        yield "Read on  (hahmo explain ID)", defined(self.ids, statements)

    def _heading(self) -> str:
        if self.kind in ("chapter", "section"):
            return f"{self.kind.capitalize()} {self.id}  {self.title}"
        place = f", section {self.section}" if self.section else ""
        return f"{self.id}  ({self.kind}{place})"


def _gloss(term: dict[str, Any]) -> str:
    return f"{term['finnish']}: {term['english']} (section {', '.join(term['sections'])})"


def _described(text: str, encoding: str) -> str:
    """A paragraph of a docstring. The lines of a formula stay apart."""
    if not text.startswith(" "):
        return paragraph(text, encoding)
    return "\n".join(paragraph(line, encoding, " " * 4, " " * 8) for line in text.splitlines())


def _code(code: str) -> str:
    return indent(folded(code, WIDTH - 2), "  ")


def _step(step: Step, encoding: str) -> str:
    """As at Python's prompt."""
    lines = [paragraph(step.words, encoding)] if step.words else []
    for line in folded(step.code, WIDTH - 6).splitlines():
        lines.append(f"  {'...' if line[:1] in ' )]}' else '>>>'} {line}")
    lines += (paragraph(row, encoding, rest=" " * 4) for row in step.value.splitlines())
    return "\n".join(lines)
