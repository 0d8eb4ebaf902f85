"""Write THEOREMS.md, and the index that ships with hahmo: `python -m proofs.index`."""

import json
from pathlib import Path

from hahmo.companion.proofs import INDEX, Proved
from proofs.axioms import AXIOMS
from proofs.engine import Theorem
from proofs.theorems import THEOREMS

TABLES = Path(__file__).with_name("THEOREMS.md")


def entry(theorem: Theorem) -> Proved:
    return Proved(
        list(theorem.ids),
        theorem.statement,
        [f"{f.__module__}.{f.__qualname__}" for f in theorem.functions],
        [grid for grid in theorem.grids if grid],
        {name: AXIOMS[name] for name in theorem.axioms},
    )


def row(theorem: Theorem) -> str:
    *_, topic, name = theorem.name.split(".")
    cells = [
        f"[{name.replace('_', ' ')}](theorems/{topic}.py)",
        ", ".join(theorem.ids),
        ", ".join(f"`{f.__qualname__}`" for f in theorem.functions),
        "<br>".join(theorem.grids),
        ", ".join(theorem.axioms),
    ]
    return f"| {' | '.join(cells)} |"


def tables() -> list[str]:
    ids = {id for theorem in THEOREMS for id in theorem.ids}
    functions = {f for theorem in THEOREMS for f in theorem.functions}
    return [
        "# Axioms and theorems",
        "",
        "`python -m proofs.index` writes this page. [README.md](README.md) explains the sizes.",
        "",
        "| Axiom | Statement |",
        "|---|---|",
        *(f"| {name} | {statement} |" for name, statement in AXIOMS.items()),
        "",
        f"There are {len(THEOREMS)} theorems, on {len(ids)} ids and {len(functions)} functions.",
        "",
        "| Theorem | Ids | Functions | Sizes | Axioms |",
        "|---|---|---|---|---|",
        *map(row, THEOREMS),
    ]


def generated() -> dict[Path, str]:
    """The text that each file should have."""
    index = {theorem.name: entry(theorem)._asdict() for theorem in THEOREMS}
    return {INDEX: json.dumps(index, indent=1) + "\n", TABLES: "\n".join(tables()) + "\n"}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, "utf-8")
