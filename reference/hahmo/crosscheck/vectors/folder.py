"""A folder of vector files, with their schema."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.vectors.contents import SCHEMA, vectors
from hahmo.files import write_whole
from hahmo.numeric import one_of, require
from hahmo.text import Record, to_json


@dataclass
class Written(Record):
    operation: str
    path: str
    cases: int


def write_vectors(
    folder: str | os.PathLike[str], operations: Sequence[str] = (), **options: Any
) -> list[Written]:
    """Write OPERATION.json for each operation, or for all. The options are those of `vectors`."""
    require(os.fspath(folder), "the folder needs a name")
    home = Path(folder)
    names = [operations] if isinstance(operations, str) else operations or OPERATIONS
    paths = {one_of("operation", name, OPERATIONS): home / f"{name}.json" for name in names}
    schema = files(__package__).joinpath(SCHEMA).read_text("utf-8")

    require(home.is_dir() or not os.path.lexists(home), f"{home} is not a folder")
    _require_ours(home / SCHEMA, "the schema of the vectors", title=json.loads(schema)["title"])
    for name, path in paths.items():
        _require_ours(path, f"a vector file of {name}", operation=name, **{"$schema": SCHEMA})

    written = []
    for name, path in paths.items():
        contents = vectors(name, **options)
        home.mkdir(parents=True, exist_ok=True)
        write_whole(path, _a_case_a_line(**contents))
        written.append(Written(name, str(path), len(contents["cases"])))
    write_whole(home / SCHEMA, schema)
    return written


def _require_ours(path: Path, what: str, **marks: str) -> None:
    """The path must be free, or hold a JSON object that has these fields."""
    try:
        found = json.loads(path.read_bytes()) if path.is_file() else None
    except (ValueError, RecursionError):
        found = None
    is_ours = isinstance(found, dict) and marks.items() <= found.items()
    require(is_ours or not os.path.lexists(path), f"{path} is in the way: it is not {what}")


def _a_case_a_line(cases: list[dict[str, Any]], **head: Any) -> str:
    lines = ",\n".join(map(to_json, cases))
    return f'{to_json(head).removesuffix("}")}, "cases": [\n{lines}\n]}}\n'
