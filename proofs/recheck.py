"""Have cvc5 recheck all that z3 settled."""

from argparse import ArgumentParser
from pathlib import Path

import cvc5

from proofs.theorems import THEOREMS

RESOURCE_LIMIT = 5_000_000  # in cvc5's own units of work


def verdict(script: str) -> str:
    """What cvc5 answers: unsat, sat, or unknown and why."""
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("rlimit", str(RESOURCE_LIMIT))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        answer += command.invoke(solver, parser.getSymbolManager())
    return answer.strip()


def main(sizes: int | None, export: Path | None) -> None:
    for theorem in THEOREMS:
        name = theorem.name
        scripts = sorted(set().union(*map(theorem.prove, theorem.sizes()[:sizes])))
        for i, script in enumerate(scripts):
            if export:
                export.mkdir(parents=True, exist_ok=True)
                (export / f"{name}.{i}.smt2").write_text(script + "\n", "utf-8")
            if (answer := verdict(script)) != "unsat":
                raise SystemExit(f"cvc5 answers {answer} to this obligation of {name}:\n{script}")
        print(f"{len(scripts):5} unsat  {name}")


if __name__ == "__main__":
    arguments = ArgumentParser(description=__doc__)
    arguments.add_argument("--export", type=Path, metavar="FOLDER", help="keep the SMT-LIB files")
    arguments.add_argument("--sizes", type=int, metavar="N", help="only the first N of a theorem")
    main(**vars(arguments.parse_args()))
