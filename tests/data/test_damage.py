"""Seeded bytes and damaged tables. HAHMO_FUZZ sets the number of inputs for each test."""

import os
import re
import time
from fractions import Fraction
from random import Random

import pytest

from hahmo import InvalidInput
from hahmo.data import load
from hahmo.data.samples import load_samples

COUNT = int(os.environ.get("HAHMO_FUZZ", 200))
IRIS = load("iris")
PIECES = [*'0123456789.,;| \t\n\n\r"-e#a', "NA", "class", "id", "0,1,2", "1e999", "ä", "\xa0", "\0"]


def outcome(path, content, reader=load, label=None):
    path.write_bytes(content)
    start = time.process_time()
    try:
        return reader(path, label)
    except InvalidInput as error:
        return str(error)
    finally:
        assert time.process_time() - start < 1, content


class Sheet:
    """Some irises, in a random form."""

    def __init__(self, rng):
        d, is_coded, is_label_first = rng.randint(2, 4), rng.random() < 0.3, rng.random() < 0.3
        chosen = [50 * k + rng.randrange(50) for k in range(3) for _ in range(3)]
        self.X = [list(IRIS.X[i])[:d] for i in chosen]
        self.y = [i // 50 if is_coded else ["mänty", "kuusi", "koivu"][i // 50] for i in chosen]
        self.separator, self.end = rng.choice(",;\t| "), rng.choice(["\n", "\r\n", "\r"])
        self.encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        mark = "." if self.separator == "," else rng.choice(".,")
        self.label = 1 if is_label_first else None
        self.columns = range(is_label_first, d + is_label_first)

        def row(cells, label):
            return [label, *cells] if is_label_first else [*cells, label]

        self.above = [["Irises"]] * (rng.random() < 0.3)
        self.has_header = rng.random() < 0.6
        self.above += [row("pqrs"[:d], "kind")] * self.has_header
        self.rows = [
            row([str(float(a)).replace(".", mark) for a in x], str(k))
            for x, k in zip(self.X, self.y, strict=True)
        ]

    def read(self, path):
        text = self.end.join(map(self.separator.join, self.above + self.rows))
        return outcome(path, text.encode(self.encoding), label=self.label)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "t.csv"


def test_any_bytes_give_a_table_or_a_refusal(path):
    rng, tables = Random(0), 0
    for _ in range(COUNT):
        text = "".join(rng.choices(rng.sample(PIECES, 8) + list("1,\n"), k=rng.randrange(30)))
        content = rng.choice([text.encode(), text.encode("utf-16"), rng.randbytes(len(text))])
        reader, label = rng.choice([load, load_samples]), rng.choice([None, None, 1, "a"])
        if not isinstance(table := outcome(path, content, reader, label), str):
            tables += 1
            assert {len(x) for x in table.X} == {len(table.features)}, content
            assert len(table.y) == len(table.X) or (reader is load_samples and not table.y), content
    assert tables


def test_a_broken_cell_is_refused_with_its_line(path):
    rng = Random(1)
    for _ in range(COUNT):
        sheet = Sheet(rng)
        table = sheet.read(path)
        assert ([list(x) for x in table.X], table.y) == (sheet.X, sheet.y), path.read_bytes()
        i, j = rng.randrange(len(sheet.rows)), rng.choice(sheet.columns)
        cell = sheet.rows[i][j]
        wrong = [[], [""], ["NA"], ["?"], ["x"], [cell + "cm"], [cell, cell], ["1e999999999"]]
        sheet.rows[i][j : j + 1] = rng.choice(wrong)
        message = sheet.read(path)
        assert isinstance(message, str), path.read_bytes()
        assert re.search(rf"line {len(sheet.above) + i + 1}\b", message), path.read_bytes()


def test_noise_in_one_row_changes_no_other_and_is_not_dropped_in_silence(path):
    rng = Random(2)
    for _ in range(COUNT):
        sheet = Sheet(rng)
        i = rng.randrange(len(sheet.rows))
        text = sheet.separator.join(sheet.rows[i])
        at = rng.randrange(len(text))
        noise = "".join(rng.choices(PIECES, k=rng.randrange(3)))
        sheet.rows[i] = [text[:at] + noise + text[at + rng.randrange(3) :]]
        if isinstance(table := sheet.read(path), str):
            continue
        read = [(list(x), str(k)) for x, k in zip(table.X, table.y, strict=True)]
        due = [(list(map(Fraction, x)), str(k)) for x, k in zip(sheet.X, sheet.y, strict=True)]
        after = len(due) - i - 1
        assert read[:i] + read[len(read) - after :] == due[:i] + due[i + 1 :], path.read_bytes()
        is_reported = table.left_out or table.has_header > sheet.has_header
        assert len(read) >= len(due) or (i == 0 and is_reported), path.read_bytes()
