"""Arguments and results cross to each language and back unchanged."""

import math
import struct
import sys
from random import Random

import pytest

from hahmo.crosscheck.worker import Layout

IDENTITY = {
    "same.m": "function x = same(x)\nend\n",
    "same.R": "same <- function(x) x\n",
    "same.mjs": "export const same = x => x;\n",
    "same.py": "def same(x):\n    return x\n",
}
ECHO = """import json, sys
for line in sys.stdin:
    print(json.dumps({"result": json.loads(line)["x"]}), flush=True)
"""
M = [[1, 2, 3], [4, 5, 6]]
COVS = [[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]], [[9.0, 10.0], [11.0, 12.0]]]


def ask(subject, expression, arguments=None, **fields):
    outcome = subject.call(Layout(expression, False, None, **fields), arguments or {})
    return outcome.message or outcome.value


@pytest.mark.parametrize("name", [*IDENTITY, "command"])
def test_no_bit_is_lost(name, write, loaded):
    x = list(struct.unpack("3000d", Random(0).randbytes(24000)))
    x += [Random(i).uniform(-9, 9) for i in range(3000)] + [k * 5e-324 for k in (1, 3, 2**51 + 1)]
    x += [0.0, -0.0, 1e-17, 1.2e20, 2.0**53, sys.float_info.max, math.inf, -math.inf, math.nan]
    if name == "command":
        subject = loaded(f"'{sys.executable}' {write('echo.py', ECHO)}", command=True)
    else:
        subject = loaded(write(name, IDENTITY[name]))
    assert list(map(repr, ask(subject, "f(x)", {"x": x}))) == list(map(repr, x))


@pytest.mark.parametrize(
    ("name", "results"),
    [
        (
            "same.m",
            {
                "[1 2 3; 4 5 6]": M,
                "{[1 2], [3; 4], int8(5), true, single(0.5)}": [[1, 2], [3, 4], 5, 1, 0.5],
                "{1 2 3; 4 5 6}": M,
                "sparse([1 2 3; 4 5 6])": M,
                "struct('w', 1, 'm', [2 3])": [1, [2, 3]],
                "struct('w', {1, 2, 3}, 'm', {4, 5, 6})": M,
                "{[], struct(), complex(1, 0), 'a\"\\'}": [[], [], 1, 'a"\\'],
                "sqrt(-1)": "complex: 0+1i",
                "covs": COVS,
                "{size(covs), covs(1, 2, 3), size(y), size(x), y, truth}": [
                    [2, 2, 3],
                    10,
                    [3, 1],
                    [1, 2],
                    [1, 3, 2],
                    [1, 2],
                ],
                "k * k / 3": 2_500_000_000 / 3,
                "zeros(400)": "error: the result has over 100000 numbers",
            },
        ),
        (
            "same.R",
            {
                "matrix(1:6, 2, byrow = TRUE)": M,
                "data.frame(a = c(1, 4), b = c(2L, 5L), c = c(3, 6))": M,
                "table(c(1, 1, 2), c(1, 2, 2))": [[1, 1], [0, 1]],
                "list(w = c(a = 1, b = 2), m = list(TRUE, 2 + 0i))": [[1, 2], [1, 2]],
                "dist(rbind(c(0, 0), c(3, 4)))": 5,
                "list(NULL, numeric(0), 'a\"\\\\')": ["NULL", [], 'a"\\'],
                "sqrt(-1 + 0i)": "0+1i",
                "covs": COVS,
                "simplify2array(covs)": COVS,
                "list(covs[[3]][1, 2], y, true)": [10, [1, 3, 2], [1, 2]],
                "k * k / 3": 2_500_000_000 / 3,
                "matrix(0, 400, 400)": "Error: the result has over 100000 numbers",
            },
        ),
        (
            "same.mjs",
            {
                "[Float64Array.of(1, 2, 3), Int32Array.of(4, 5, 6)]": M,
                "Promise.resolve({w: 1n, m: [Promise.resolve(2), true]})": [1, [2, 1]],
                "new Map([[1, 0.25], [0, 0.75]])": [0.75, 0.25],
                "[undefined, null]": ["undefined", "null"],
                "Promise.reject(new RangeError('no'))": "RangeError: no",
                "[covs, y, truth]": [COVS, [0, 2, 1], [0, 1]],
                "(function* () { for (;;) yield 1 })()": (
                    "RangeError: the result has over 100000 numbers"
                ),
            },
        ),
    ],
    ids=["octave", "r", "javascript"],
)
def test_the_values_of_each_language(name, results, write, loaded):
    subject = loaded(write(name, IDENTITY[name]))
    arguments = {"covs": COVS, "y": [0, 2, 1], "true": [0, 1], "x": [0.5, 1.5], "k": 50_000}
    assert {code: ask(subject, code, arguments) for code in results} == results


@pytest.mark.parametrize(
    ("name", "expressions"),
    [
        ("same.m", ["y", "uint8(y')", "num2cell(y)"]),
        ("same.R", ["y", "factor(y, levels = 9:1)", "as.character(y)", "data.frame(y)[, 1]"]),
        ("same.mjs", ["y", "y.map(String)"]),
    ],
)
def test_labels_come_back_counted_from_0(name, expressions, write, loaded):
    subject = loaded(write(name, IDENTITY[name]))
    for code in expressions:
        assert repr(ask(subject, code, {"y": [0, 2, 1]}, decides=True)) == "[0, 2, 1]"


def test_single_precision_in_octave(write, loaded):
    subject = loaded(write("same.m", IDENTITY["same.m"]))
    arguments = {"x": [13421773 / 2**27, 1.0], "y": [0, 1], "k": 3}
    got = ask(subject, "{class(x), class(y), class(k), x}", arguments, single=True)
    assert got == ["single", "double", "double", arguments["x"]]


def test_single_precision_in_numpy(write, loaded):
    pytest.importorskip("numpy")
    subject = loaded(write("same.py", IDENTITY["same.py"]))
    layout = Layout("[x.itemsize, y.dtype.kind == 'i']", True, None, single=True)
    assert subject.call(layout, {"x": [0.5], "y": [0]}).value == [4, 1]
