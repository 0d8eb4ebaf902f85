"""What has been proved of each id. `python -m proofs.index` writes it from the source tree."""

import json
from pathlib import Path
from typing import NamedTuple

INDEX = Path(__file__).with_name("proofs.json")


class Proved(NamedTuple):
    ids: list[str]
    statement: str
    functions: list[str]  # dotted import paths
    sizes: list[str]  # each is all combinations of its values, as in "c = 2, 3; d = every"
    axioms: dict[str, str]  # the name and the statement of each

    def paragraphs(self) -> list[str]:
        sizes = [f"Sizes covered: {' | '.join(self.sizes)}"] if self.sizes else []
        return [self.statement, *sizes, *(f"Assumes: {axiom}" for axiom in self.axioms.values())]


PROOFS = {name: Proved(**fields) for name, fields in json.loads(INDEX.read_text("utf-8")).items()}


def proofs_of(id: str) -> list[str]:
    return [name for name, proof in PROOFS.items() if id in proof.ids]
