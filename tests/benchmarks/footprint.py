"""Starting up, memory, and whole commands."""

import json
from contextlib import chdir
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from growth import Shape, arguments
from timing import command, figure, ms, print_table, python, race, seconds

# It prints the resident memory that the input takes, and the most that the call adds to that.
MEMORY = """
import json, re, sys, hahmo
def kib(field):
    return int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1])
operation, small, large = sys.argv[1:]
hahmo.compute(operation, **json.loads(small))
bare, arguments = kib("VmRSS"), {}
for name, value in map(json.loads, open(large)):
    arguments.setdefault(name, []).append(value)
arguments = json.loads(small) | arguments
loaded = kib("VmRSS")
hahmo.compute(operation, **arguments)
print(loaded - bare, kib("VmHWM") - loaded)
"""

QDA = "sklearn.discriminant_analysis:QuadraticDiscriminantAnalysis"


def start_up():
    works = {"`import hahmo`": partial(python, "-c", "import hahmo")}
    works["`hahmo --help`"] = partial(command, "--help")
    bare, *times = race(partial(python, "-c", "pass"), *works.values())
    return [(work, ms(x), figure(x / bare)) for work, x in zip(works, times, strict=True)]


def memory(operation, folder):
    small, large = (arguments(operation, Shape(n, 10)) for n in (200, 50_000))
    path = folder / "input.jsonl"
    rows = ((name, row) for name in ("X", "y", "A", "b") for row in large.get(name, ()))
    path.write_text("".join(json.dumps(pair) + "\n" for pair in rows))
    given, added = map(int, python("-c", MEMORY, operation, json.dumps(small), path).split())
    return f"`{operation}`", figure(given / 1024), figure(added / 1024), figure(added / given)


def commands(folder):
    rng = Random(0)
    for n in (10_000, 100_000):
        lines = (
            ",".join(f"{rng.gauss(i % 3, 2):.3f}" for _ in range(20)) + f",{i % 3}"
            for i in range(n)
        )
        (folder / f"{n}x20.csv").write_text("\n".join(lines))
        yield "evaluate", f"{n}x20.csv", "--method", "holdout"
    yield "evaluate", "digits", "--classifier", "knn", "--k", "5"
    yield "explain", "4.14"
    yield ("demo",)
    yield "check", "covariance", "numpy:cov"
    yield "check", "qda", QDA
    yield "audit", "scipy"
    yield ("laws",)
    yield "book", "book"
    yield "vectors", "vectors"


def whole(words):
    time = seconds(route := partial(command, *words))
    time = min(time, seconds(route), seconds(route)) if time < 10 else time
    return f"`hahmo {' '.join(words)}`", figure(time)


def report(wanted):
    print_table(["Start", "ms:", "Over a bare interpreter's:"], start_up())
    with TemporaryDirectory() as name, chdir(name):
        folder = Path(name)
        operations = "covariance", "least-squares", "qda", "knn", "parzen-density", "em-step"
        headings = "50,000 x 10 floats", "As lists, MiB:", "The call adds, MiB:", "Ratio:"
        print_table(headings, (memory(x, folder) for x in operations if wanted(x)))
        print_table(["Command", "Seconds:"], (whole(x) for x in commands(folder) if wanted(x[0])))
