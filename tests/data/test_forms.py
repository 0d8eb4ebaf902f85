"""A table gives the same numbers and labels, whichever program saved it."""

import shutil
import subprocess
from fractions import Fraction
from random import Random

import pytest

from hahmo.data import load

IRIS = load("iris")
CODES = [sorted(set(IRIS.y)).index(label) + 1 for label in IRIS.y]


def numbers(table):
    return [list(x) for x in table.X]


def saved_by(tmp_path, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)


def test_r(tmp_path):
    calls = [
        "write.csv(iris, f)",
        "write.csv(iris, f, row.names=FALSE)",
        "write.csv(iris, f, fileEncoding='UTF-16', eol='\\r\\n')",
        "write.csv2(iris, f)",
        "write.csv2(iris, f, row.names=FALSE, quote=FALSE)",
        "write.table(iris, f)",
        "write.table(iris, f, quote=FALSE)",
        "write.table(iris, f, dec=',')",
        "write.table(iris, f, sep='\\t', col.names=NA)",
        "write.table(iris, f, sep=',')",
        "write.table(iris, f, row.names=FALSE, col.names=FALSE)",
        "write.table(`rownames<-`(iris, 150:1 * 7L), f)",
        "write.table(`rownames<-`(iris, paste('plant', 1:150)), f)",
        "capture.output(iris, file=f)",
    ]
    script = [f"f <- '{i}.txt'; {call}" for i, call in enumerate(calls)]
    (tmp_path / "save.R").write_text("\n".join(script))
    saved_by(tmp_path, "Rscript", "save.R")
    for i, call in enumerate(calls):
        table = load(tmp_path / f"{i}.txt")
        assert (numbers(table), table.y) == (numbers(IRIS), IRIS.y), call


def test_octave(tmp_path):
    rows = ";".join(
        " ".join(map(str, [*x, code])) for x, code in zip(numbers(IRIS), CODES, strict=True)
    )
    calls = ["save -ascii 0 A", "save -ascii -tabs 1 A", "save -text 2 A", "csvwrite('3', A)"]
    script = [f"A = [{rows}];", "save_precision(15);", *calls]
    (tmp_path / "write.m").write_text("\n".join(script))
    saved_by(tmp_path, "octave", "--no-gui", "--norc", "write.m")
    for i, call in enumerate(calls):
        table = load(tmp_path / str(i))
        assert (numbers(table), table.y) == (numbers(IRIS), CODES), call


@pytest.mark.parametrize(
    ("header", "row", "label"),
    [
        # pandas: to_csv, with and without the index and names; and once more after read_csv
        (",a,b,c,d,kind", "{i},{x},{y}", None),
        (",0,1,2,3,4", "{i},{x},{y}", None),
        (",0,1,2,3,kind", "{i},{x},{y}", None),
        ("0,1,2,3,kind", "{x},{y}", None),
        ("0,1,2,3,4", "{x},{y}", None),
        ("0,1,2,3,4", "{x},{code}.0", None),
        (",Unnamed: 0,a,b,c,d,kind", "{i},{i},{x},{y}", None),
        ("kind,0,1,2,3", "{y},{x}", 1),
        (",kind,a,b,c,d", "{i},{y},{x}", "kind"),
        # spreadsheets
        ("Irises,,,,\n,,,,\na,b,c,d,kind", "{x},{y}", None),
        ("Year,2020\nSite,Gaspé\na,b,c,d,kind", "{x},{y}", None),
        ("Irises, as measured", "{x},{y}", None),
        ("2009", "{x},{y}", None),
        ("2009,,,,", "{x},{y}", None),
        ("Year,2009", "{x},{y}", None),
        ("150,4,setosa,versicolor,virginica", "{x},{code}", None),  # scikit-learn's own files
        ("450,400,500,420,luokka", "{x},{code}", None),
        ("sep=,\na,b,c,d,kind", "{x},{y}", None),
        (",,,,,\n,a,b,c,d,kind", ",{x},{y}", None),
        ("a,b,c,d,,kind", "{x},,{y}", None),
        ("a,b,c,d,", "{x},{y}", None),
        ("id,a,b,c,d,kind\n,cm,cm,cm,cm,", "{i},{x},{y}", None),
        ("#,a,b,c,d,kind", "{i},{x},{y}", None),
        ('"length\n(cm)",b,c,d,kind', "{x},{y}", None),
        ("Na,None,NA,d,kind", "{x},{y}", None),
        ("index,b,c,d,kind", "{x},{y}", None),
        ("species,400,410,420,430", "{y},{x}", "species"),
        ("class,400,410,420,430", "{code},{x}", 1),
    ],
)
def test_headers_and_row_names(tmp_path, header, row, label):
    lines = [
        row.format(i=i, x=",".join(str(float(a)) for a in x), y=y, code=code)
        for i, (x, y, code) in enumerate(zip(IRIS.X, IRIS.y, CODES, strict=True))
    ]
    (tmp_path / "t.csv").write_text("\n".join([header, *lines]), "utf-8")
    table = load(tmp_path / "t.csv", label)
    assert (numbers(table), table.y) == (numbers(IRIS), CODES if "code" in row else IRIS.y)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_labels_in_any_script(tmp_path, encoding):
    words = "ä é ß € ° µm œ Š ÿ ± ç mänty Größe".split()  # noqa: SIM905
    if encoding != "cp1252":
        words += "猫 ねこ 고양이 кошка γάτα قطة חתול बिल्ली แมว 🐱 ω₁ ✓ ✗ ł".split()  # noqa: SIM905
    rng = Random(0)
    for _ in range(60):
        y = rng.choices(rng.sample(words, 2), k=rng.choice([1, 2, 30]))
        (tmp_path / "t.csv").write_bytes("".join(f"0.5,{k}\n" for k in y).encode(encoding))
        assert load(tmp_path / "t.csv").y == y


def test_numbers_are_the_exact_decimals_typed(tmp_path):
    rng = Random(0)
    cells = ["5e-324", "-1.7976931348623157E+308", "-0.0", "+.5", "7.", "00120", "1200e-2"]
    for _ in range(293):
        x = rng.gauss(0, 1) * 10 ** rng.randint(-20, 20)
        cells.append(format(x, rng.choice(["", ".3f", ".7e", ".0f", "+.17G"])))
    rows = [cells[i : i + 3] for i in range(0, 300, 3)]
    (tmp_path / "t.csv").write_text("".join(",".join(row) + ",a\n" for row in rows))
    assert numbers(load(tmp_path / "t.csv")) == [list(map(Fraction, row)) for row in rows]
