"""The families of hard cases that several operations share."""

from hahmo.crosscheck.cases.families import DWARFED

UNITS = "tiny units, huge units"
POINTS = f"far from the origin, {UNITS}, mixed units, many features, one feature"
WIDE = f"{POINTS}, dozens of features"
DISTANCE = f"{WIDE}, equal points"
SAMPLE = f"{WIDE}, strong correlation, many rows, one row, a constant feature"
NORMAL = f"{WIDE}, deep tails, strong correlation, {DWARFED}"
IN_LOGS = f"{NORMAL}, many small features"
CLASSES = "a rare class, many classes"
NEAR_A_POINT = f"{WIDE}, deep tails, many rows, one row"
SEPARABLE = "many features, one feature, many rows, whole numbers"
UNEVEN = "very mixed units"
