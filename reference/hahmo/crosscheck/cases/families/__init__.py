"""The families of hard cases. Each makes one thing difficult, at a level from 0 to 1."""

from hahmo.crosscheck.cases.families.corners import CORNERS
from hahmo.crosscheck.cases.families.maker import Maker
from hahmo.crosscheck.cases.families.numerical import DWARFED, NUMERICAL

__all__ = ["DWARFED", "FAMILIES", "Maker"]

FAMILIES = NUMERICAL | CORNERS
