"""Whole columns are checked and converted at once, and most rows are kept in batches."""

import decimal
import re
from fractions import Fraction
from random import Random

import pytest

from hahmo import InvalidInput
from hahmo.data import load
from hahmo.data.numbers import first_unreadable, is_readable


def test_shapes_find_the_first_cell_that_is_unreadable_by_itself():
    rng, found = Random(0), set()
    pieces = ["1", "07", ".", ",5", "-", "e", "e-99", "e00", "e+399", "8" * 151, "0" * 250, " 123"]
    for _ in range(2000):
        cells = ["1" + "".join(rng.choices(pieces, k=rng.randrange(4))) for _ in range(3)]
        due = next((i for i, cell in enumerate(cells) if not is_readable(cell)), None)
        assert first_unreadable("\n".join(cells)) == due, cells
        found.add(due)
    assert found == {0, 1, 2, None}


@pytest.mark.parametrize(
    ("inside", "past"),
    [
        ("9e399", "10e399"),
        ("1.0e-400", "1.1e-400"),
        ("9" * 400, "9" * 401),
        ("9" * 301 + "e99", "9" * 302 + "e99"),
        ("." + "9" * 400 + "e+00", "." + "9" * 401 + "e+00"),
    ],
)
def test_the_ends_of_the_range(tmp_path, inside, past):
    (path := tmp_path / "t.csv").write_text(f"x,kind\n1,a\n{inside},a\n")
    assert load(path).X[1][0] == Fraction(inside)
    path.write_text(f"x,kind\n1,a\n{past},a\n")
    with pytest.raises(InvalidInput, match=r"line 3, column 1 .* past the range"):
        load(path)


def long_table(n):
    return ["Title", "", "a,b,kind", *(f"{i},{i}e-{i % 7},{'xy'[i % 2]}" for i in range(n))]


@pytest.mark.parametrize("n", [997, 998, 999, 1998, 2500])
def test_every_row_of_a_long_table_is_read(tmp_path, n):
    lines = long_table(n)
    lines[-1] += ",,"
    (tmp_path / "t.csv").write_text("\n".join(lines))
    table = load(tmp_path / "t.csv")
    assert [list(x) for x in table.X] == [[i, Fraction(i, 10 ** (i % 7))] for i in range(n)]
    assert table.y == ["xy"[i % 2] for i in range(n)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,2", "line 2222 has 2 cells"),
        ("1,2,x,3", "line 2222 has 4 cells"),
        ("1,2o,x", "line 2222, column 2 is not a number"),
        ('1,"2,5",x', "line 2222, column 2 has 2,5, but line 2223, column 1 has 0.5"),
        ("1,2,", "line 2222, column 3 has no label"),
        ("1,2,X", "line 2222, column 3 has the label 'X', but line 4 has 'x'"),
    ],
)
def test_a_fault_far_down_is_refused_with_its_line(tmp_path, row, message):
    lines = long_table(2500)
    lines[2221:2224] = row, "0.5,1,x", row
    (tmp_path / "t.csv").write_text("\n".join(lines))
    with pytest.raises(InvalidInput, match=re.escape(message)):
        load(tmp_path / "t.csv")


def test_the_callers_decimal_context_changes_nothing(tmp_path):
    (tmp_path / "t.csv").write_text("1.23456789e-50,a\n987654321,b\n")
    with decimal.localcontext(prec=2, Emin=-9, Emax=3):
        table = load(tmp_path / "t.csv")
    assert [x[0] for x in table.X] == [Fraction("1.23456789e-50"), 987654321]
