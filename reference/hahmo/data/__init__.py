"""Labelled tables: the bundled ones, credited in README.md beside this file, and users' own.

    source -> text -> cells, kept as rows -> layout and headers -> features and labels -> table

What is ambiguous or broken is refused, never guessed.
"""

from hahmo.data.source import BUNDLED, Source
from hahmo.data.table import Table, load

__all__ = ["BUNDLED", "Source", "Table", "load"]
