"""Test vectors: the cases of a check, with what the judge allows, as JSON. See docs/vectors.md."""

from hahmo.crosscheck.vectors.contents import DEFAULT_CASES, FORMAT, SCHEMA, vectors
from hahmo.crosscheck.vectors.folder import Written, write_vectors

__all__ = ["DEFAULT_CASES", "FORMAT", "SCHEMA", "Written", "vectors", "write_vectors"]
