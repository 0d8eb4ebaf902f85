import re
from fractions import Fraction

import pytest

from hahmo import InvalidInput
from hahmo.data import load

CLEAN = "length,width,kind\n5.1,3,ä\n-0.25,1200,ö ö\n7,0.5,ä\n"
X = [[Fraction("5.1"), 3], [Fraction(-1, 4), 1200], [7, Fraction(1, 2)]]
Y = ["ä", "ö ö", "ä"]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def read(content, label=None):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(path, label)

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n,,,\n")),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";")
        .replace(".", ",")
        .replace("1200", "1\xa0200")
        .replace("-", "\u2212"),
        CLEAN.partition("\n")[2],
        CLEAN.replace("length,width,kind", "400,410,Class"),
        "Measurements, spring\n\n" + CLEAN,
        "Table 1\n" + CLEAN.partition("\n")[2],
        '"5,1","3",ä\n"-0,25","1,2E3","ö ö"\n"7","0,5",ä',
        '  5.1   3 ä\n -.25 1.2e+03 "ö ö"\n  +7. 0.5 ä\n',
        '"","a","b","c"\n"1",5.1,3,"ä"\n"2",-0.25,1200,"ö ö"\n"3",7,0.5,"ä"\n',
        '"a" "b" "c"\n"1" 5.1 3 "ä"\n"2" -0.25 1200 "ö ö"\n"3" 7 0.5 "ä"\n',
        ",0,1,2\n0,5.1,3,ä\n1,-0.25,1200,ö ö\n2,7,0.5,ä\n",
    ],
)
def test_files_as_people_save_them(read, content):
    table = read(content)
    assert ([list(x) for x in table.X], table.y) == (X, Y)


@pytest.mark.parametrize("label", ["KIND", 1, "1"])
def test_the_label_may_come_first(read, label):
    table = read("kind,a,b\nä,5.1,3\nö ö,-0.25,1200\nä,7,0.5\n", label)
    assert ([list(x) for x in table.X], table.y) == (X, Y)


def test_numeric_labels_are_integers_however_spelled(read):
    assert read("  1.5e+00  1.0000000e+01\n  2.5e+00  2\n 3 2.0\n").y == [10, 2, 2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("1200", ""), "line 3, column 2 has no value"),
        (CLEAN.replace("5.1", "NA"), "line 2, column 1 has no value"),
        (CLEAN.replace("1200", "12oo"), "line 3, column 2 is not a number: '12oo'"),
        (CLEAN.replace("1200,", ""), "line 3 has 2 cells, but most have 3"),
        (CLEAN.replace("0.5,ä", "0.5,Ä"), "line 4, column 3 has the label 'Ä', but line 2 has 'ä'"),
        (CLEAN.replace("1200", '"1,200"'), "Use one decimal mark"),
        (CLEAN.replace("1200", "1e999999999"), "line 3, column 2"),
        ("1,200\ta\n950\tb\n", "could be a decimal or thousands"),
        ("a,1,2\nb,3,4\n", "--label"),
        ("1,2.5\n2,3.5\n", "has 2.5, which is no class"),
        (CLEAN.replace("5.1,3", ","), "line 2, column 1 has no value"),
        (CLEAN.replace("0.5,ä", "0.5,ä."), "line 4, column 3 has the label 'ä.'"),
        ("x,y\n1O,a\n2,a\n3,b\n", "line 2, column 1 is not a number"),
        ("a,b\n", "no row holds numbers"),
        ("1\n2\n", "one column"),
        ("", "no rows"),
        ("kind,a,b\nx,1,2\ny,3,4\nx,5,4\n", "give --label 1"),
        (",a,b\nx,1,2\ny,3,4\nx,5,4\n", "give --label 1"),
        ("id,a,b\nx,1,2\ny,3,4\nx,5,4\n", "give --label 1"),
        (CLEAN.replace("3,ä", '3,"ä'), "line 2, column 3 opens a quote"),
        (CLEAN.replace("0.5,ä", "0.5,ä\u200b"), "line 4, column 3 has the label"),
        (CLEAN.replace("0.5,ä", "0.5,öö"), "has the label 'öö', but line 3 has 'ö ö'"),
        (CLEAN.replace("0.5,ä", "0.5,"), "line 4, column 3 has no label"),
        (CLEAN.replace("0.5,ä", "0.5,ä,1"), "line 4 has 4 cells, but most have 3. Delete column 4"),
        (CLEAN + CLEAN, "line 5, column 1 is not a number: 'length'"),
        ("5,1\n2,1.0\n3,x\n", "line 2, column 2 has the label '1.0'"),
        ("a,b,kind\n5,1,3,5,x\n4,9,3,0,y\n", "Decimal commas need semicolons"),
        ("a,b,kind\n5,1,\n4,9,\n", "line 1 has 3 headings, but most rows have 2 cells"),
        ("5,1 x\n4,9 y\n", "either commas or spaces"),
        ("0,1,2\n5,3,2\n4,1,1\n", "line 1 could be a header or a sample"),
        ("400,410,kind\n5,3,x\n4,1,x\n", "line 1 could be a header or a sample"),
        ("1O,2O,3O,1\n1,2,3,1\n4,5,6,2\n", "line 1, column 1 is not a number"),
        (CLEAN.encode("utf-16-le"), "UTF-16 with no byte-order mark"),
        (CLEAN.replace("7", "7\0"), "not text in UTF-8"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00", "workbook"),
    ],
)
def test_what_is_broken_or_ambiguous_is_named(read, content, message):
    with pytest.raises(InvalidInput, match=re.escape(message)):
        read(content)


@pytest.mark.parametrize(
    ("content", "X", "y"),
    [
        ("a,b,c\n0,1,2\n5,3,2\n", [[0, 1], [5, 3]], [2, 2]),
        ("a,b,c\n400,410,z\n5,3,x\n4,1,x\n", [[400, 410], [5, 3], [4, 1]], ["z", "x", "x"]),
        ("a b\n5,5 x\n4,5 y\n", [[5.5], [4.5]], ["x", "y"]),
        ("1 200\t3\tx\n4 500\t6\ty\n", [[1200, 3], [4500, 6]], ["x", "y"]),
        ("1\t2\ttype 1\n3\t4\ttype 2\n", [[1, 2], [3, 4]], ["type 1", "type 2"]),
        ("1, 2, type 1\n3, 4, type 2\n", [[1, 2], [3, 4]], ["type 1", "type 2"]),
        (" a b kind\n7 5 2 x\n3 1 4 y\n", [[5, 2], [1, 4]], ["x", "y"]),
        ("a,b,kind\n0,5,2,x\n1,1,4,y\n", [[5, 2], [1, 4]], ["x", "y"]),
        ("Table one\n7 2 x\n3 4 y\n", [[7, 2], [3, 4]], ["x", "y"]),
    ],
)
def test_what_only_looks_ambiguous(read, content, X, y):
    table = read(content)
    assert ([list(x) for x in table.X], table.y) == (X, y)


def test_a_heading_that_is_also_the_number_of_a_column(read):
    content = ",0,1,2\n0,5,3,7\n1,4,2,8\n"
    with pytest.raises(InvalidInput, match='Give --label "column 2" or "column 4"'):
        read(content, "2")
    assert (read(content, "column 4").y, read(content, 2).y) == ([7, 8], [5, 4])


def test_a_frame_joined_with_an_unnamed_series(read):
    assert read("0,1,0\n5.0,3.5,0\n4.5,2.0,1\n").y == [0, 1]
    assert read(",0,1,0\n0,5,3,0\n1,4,2,1\n").y == [0, 1]
    assert read("0,1,0\n1,1,1\n1,0,0\n").y == [0, 1, 0]


def test_row_names_of_a_frame_that_was_saved_again_and_again(read):
    table = read(",Unnamed: 0.1,Unnamed: 0,a,kind\n0,7,7,5,x\n1,9,9,4,y\n")
    assert table.features == ["a"]


def test_a_wrapped_heading_may_hold_the_separator(read):
    table = read(CLEAN.replace("length", '"length\n(cm, raw)"'))
    assert (table.features[0], table.y) == ("length (cm, raw)", Y)


@pytest.mark.parametrize(
    ("above", "label", "features"),
    [
        ("x,y,kind\n(cm),(kg),(-)", None, ["x", "y"]),
        ("x,y,kind\n[cm],[kg],[code]", None, ["x", "y"]),
        ("x,y,kind\ncm,kg,-", None, ["x", "y"]),
        ("x,y,kind\ncm,kg,code", "Kind", ["x", "y"]),
        ("(a),(b),(c)", None, ["(a)", "(b)"]),
        ("2019,2020,luokka", None, ["2019", "2020"]),
        ("2019,2019,luokka", 3, ["2019", "2019"]),
    ],
)
def test_which_row_is_the_header(read, above, label, features):
    table = read(f"{above}\n5.5,3,1\n4.5,2,2\n", label)
    assert (table.features, table.y) == (features, [1, 2])
