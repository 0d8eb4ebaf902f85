"""Vector files, judged by the real `jsonschema` and by the consumer in examples/, under node."""

import csv
import json
import os
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import hahmo
from hahmo.crosscheck.arguments import leaves, mapped
from hahmo.crosscheck.cases.families import FAMILIES
from hahmo.crosscheck.cases.generated import Case
from hahmo.crosscheck.judging.judge import Ruling
from hahmo.crosscheck.naming.causes import NUMERICAL
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.precision import to_single
from hahmo.crosscheck.vectors import DEFAULT_CASES, SCHEMA, vectors, write_vectors
from hahmo.crosscheck.vectors.contents import answer_to, name_of
from hahmo.crosscheck.vectors.purposes import PURPOSES
from hahmo.crosscheck.worker import Outcome
from hahmo.text import to_json

ROOT = Path(__file__).parents[2]
STORED = sorted(Path(__file__).with_name("format-1").glob("*.json"))  # never write these again
CASES = DEFAULT_CASES if "HAHMO_SEEDS" in os.environ else 4
PUBLISHED = json.loads(files("hahmo.crosscheck.vectors").joinpath(SCHEMA).read_text())
VALIDATOR = Draft202012Validator(PUBLISHED)

with open(ROOT / "tests/corpus/subjects.tsv", encoding="utf-8") as table:
    JAVASCRIPT = [row for row in csv.DictReader(table, delimiter="\t") if ".mjs" in row["subject"]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_vectors(home := tmp_path_factory.mktemp("vectors"), cases=CASES)
    return home


@pytest.fixture
def failures(needs):
    """The names of the cases that the consumer fails."""
    needs("node")

    def run(*words):
        consumer = ROOT / "examples/run-vectors.mjs"
        done = subprocess.run(["node", consumer, *words], capture_output=True, text=True)
        *lines, last = done.stdout.splitlines()
        assert last.endswith("cases pass") and done.returncode == bool(lines)
        return [line.split()[1].rstrip(":") for line in lines]

    return run


@pytest.fixture
def passes(failures, tmp_path):
    """The consumer's verdict on each pair of a case and an answer."""

    def run(pairs):
        cases = [
            case | {"name": str(i), "arguments": {"answer": answer}}
            for i, (case, answer) in enumerate(pairs)
        ]
        file, echo = tmp_path / "answers.json", tmp_path / "echo.mjs"
        file.write_text(to_json({"format": 1, "parameters": ["answer"], "cases": cases}))
        echo.write_text("export default (answer) => answer;")
        failed = failures(file, echo)
        return [case["name"] not in failed for case in cases]

    return run


def read(path):
    return json.loads(path.read_text(), parse_constant=pytest.fail)


def answers_near(case, operation):
    """The truth, and answers on both sides of what is allowed."""
    truth = mapped(float, case["expected"])
    yield from [truth, [truth, truth], mapped(lambda x: "NaN", truth)]
    if operation.decides:
        for i in range(min(len(truth), 3)):
            yield from ([*truth[:i], label, *truth[i + 1 :]] for label in (0, 1, 99))
    elif "margins" in case:
        yield from (mapped(factor.__mul__, truth) for factor in (7.0, 0.0, -1.0))
        yield mapped(lambda w: w + 1000, truth)
    elif isinstance(case["tolerance"], list):
        for i, tolerance in list(enumerate(case["tolerance"]))[:3]:
            for step in (0.8 * tolerance, -1.2 * tolerance):
                yield [*truth[:i], mapped(step.__add__, truth[i]), *truth[i + 1 :]]
    else:
        yield from (mapped((share * case["tolerance"]).__add__, truth) for share in (0.8, -1.2))


def test_every_file_follows_the_schema(folder):
    Draft202012Validator.check_schema(PUBLISHED)
    assert read(folder / SCHEMA) == PUBLISHED
    assert len(list(folder.iterdir())) == len(OPERATIONS) + 1
    for operation in OPERATIONS:
        VALIDATOR.validate(contents := read(folder / f"{operation}.json"))
        assert contents["operation"] == operation
        assert len({case["name"] for case in contents["cases"]}) == len(contents["cases"])


@pytest.mark.parametrize(
    "change",
    [{"tolerance": -1}, {"tolerance": None}, {"expected": [["NaN"]]}, {"name": "No. 1"}],
)
def test_the_schema_refuses_a_broken_case(change):
    contents = read(STORED[0])
    assert not VALIDATOR.is_valid(contents | {"cases": [contents["cases"][0] | change]})


def test_the_consumer_rules_as_the_judge_does_on_every_operation(folder, passes):
    pairs, rulings = [], []
    for name, operation in OPERATIONS.items():
        cases = read(folder / f"{name}.json")["cases"]
        for case in cases if CASES == DEFAULT_CASES else cases[:1]:
            judge = operation.judge(operation, case["arguments"], {})
            for answer in answers_near(case, operation):
                pairs.append((case | {"arguments": None}, answer))
                rulings.append(judge.rule(Outcome(answer)) is Ruling.AGREES)
    assert passes(pairs) == rulings
    assert 0.2 < sum(rulings) / len(rulings) < 0.8


@pytest.mark.parametrize("row", JAVASCRIPT, ids=lambda row: row["subject"])
def test_sound_javascript_passes_and_a_wrong_formula_fails(row, folder, failures):
    causes = set(row["causes"].split())
    if causes and causes <= {*NUMERICAL, "unknown"}:
        pytest.skip("only some hard cases show this fault")
    source, function = row["subject"].split(":")
    file = folder / f"{row['operation']}.json"
    assert bool(failures(file, ROOT / "tests/corpus" / source, function)) == bool(causes)


def test_a_numerical_fault_fails_only_in_its_family(tmp_path, failures):
    [file] = write_vectors(tmp_path, "covariance")
    (tmp_path / "moments.mjs").write_text(
        """const mean = (v) => v.reduce((a, b) => a + b) / v.length;
        export default (X) => X[0].map((_, i) => X[0].map((_, j) =>
          mean(X.map((x) => x[i] * x[j])) - mean(X.map((x) => x[i])) * mean(X.map((x) => x[j]))));
        """
    )
    families = {name[:-11] for name in failures(file.path, tmp_path / "moments.mjs")}
    assert "far-from-the-origin" in families and "plain" not in families


def test_single_precision(tmp_path, failures):
    subject = ROOT / "tests/corpus/javascript/stats.mjs", "averageVector"
    [file] = write_vectors(tmp_path, "mean", precision="single")
    numbers = leaves([case["arguments"]["X"] for case in read(Path(file.path))["cases"]])
    assert all(to_single(x) == x for x in numbers)
    assert not failures(file.path, *subject)
    write_vectors(tmp_path, "mean")
    assert failures(file.path, *subject)


def test_ties_and_other_separating_weights_pass(passes):
    line = {"X": [[0.0], [2.0], [9.0]], "y": [0, 1, 2], "Q": [[1.0], [1.0 + 2**-50], [1.001]]}
    for name, own in [("nearest-mean", {}), ("knn", {"k": 1})]:
        case = answer_to(OPERATIONS[name], line | own)
        assert case["admissible"] == [[0, 1], [0, 1], [1]]
    weights = answer_to(OPERATIONS["perceptron"], {"X": [[1.0], [3.0]], "y": [0, 1]})
    assert weights["margins"] == [[1, 1], [-1, -3]]
    good = [(case, [1, 0, 1]), (case, [0, 1, 1]), (weights, [2, -1]), (weights, [2.9e-9, -1e-9])]
    bad = [(case, [2, 0, 1]), (case, [0, 0, 0]), (weights, [4, -1]), (weights, [0, 0])]
    assert passes(good + bad) == [True] * 4 + [False] * 4


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("knn-posterior", {"X": [[0.0], [2.0]], "y": [0, 1], "Q": [[1.0]], "k": 1}),
        ("kmeans", {"X": [[0.0], [1.0], [2.0]], "centres": [[0.0], [2.0]]}),
        ("kmeans", {"X": [[0.0], [1.0]], "centres": [[0.0], [50.0]]}),
        ("histogram", {"values": [1 - 2**-53], "edges": [0.0, 1.0, 2.0]}),
        ("euclidean", {"a": [1e15], "b": [1e15 + 1]}),
    ],
)
def test_a_case_with_no_sure_answer_is_left_out(operation, arguments):
    assert answer_to(OPERATIONS[operation], arguments) is None


def test_a_name_stands_for_its_numbers():
    # The first digits of: printf '{"a": [1.0], "b": [2.0]}' | sha256sum
    assert name_of(Case("equal points", {"b": [2.0], "a": [1.0]})) == "equal-points-f4afdd1102"
    few, more, other = (
        {case["name"]: case for case in vectors("euclidean", **options)["cases"]}
        for options in [{"cases": 10}, {"cases": 20}, {"cases": 10, "seed": 1}]
    )
    shared = few.keys() & more.keys()
    assert shared and all(few[name] == more[name] for name in shared)
    assert not few.keys() & other.keys()


def test_every_family_has_a_purpose():
    assert {"plain", *FAMILIES} == set(PURPOSES)


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_stored_vectors_still_hold(path, passes):
    VALIDATOR.validate(contents := read(path))
    pairs = [(c, hahmo.compute(contents["operation"], **c["arguments"])) for c in contents["cases"]]
    assert all(json.loads(to_json(answer)) == case["expected"] for case, answer in pairs)
    assert all(passes(pairs))


def test_the_command_repeats_exactly_and_replaces_its_own_files(hahmo_command, tmp_path):
    words = "vectors", "a/b", "mean", "knn", "mean", "--cases", 5, "--seed", 3
    assert hahmo_command(*words).stdout.split()[:3] == ["5", "cases", "a/b/mean.json"]
    before = {path: path.read_bytes() for path in (tmp_path / "a/b").iterdir()}
    report = json.loads(hahmo_command(*words, "--json").stdout)
    assert [file["operation"] for file in report["files"]] == ["mean", "knn"]
    assert {path: path.read_bytes() for path in (tmp_path / "a/b").iterdir()} == before
    assert read(tmp_path / report["files"][0]["path"]) == vectors("mean", cases=5, seed=3)


@pytest.mark.parametrize("name", ["knn.json", SCHEMA])
@pytest.mark.parametrize("text", [b"", b"\xff", b"[1]", b'{"format": 1, "operation": "knn"}'])
def test_another_file_is_never_overwritten(name, text, tmp_path):
    (tmp_path / name).write_bytes(text)
    with pytest.raises(hahmo.InvalidInput, match=f"{name} is in the way"):
        write_vectors(tmp_path, ["mean", "knn"])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"operations": ["mean", "covarience"]}, "covariance"),
        ({"cases": 0}, "cases must be"),
        ({"seed": 0.5}, "seed must be"),
        ({"precision": "half"}, "precision"),
        ({"folder": __file__}, "not a folder"),
        ({"folder": ""}, "needs a name"),
    ],
)
def test_bad_input_writes_nothing(options, message, tmp_path):
    with pytest.raises(hahmo.InvalidInput, match=message):
        write_vectors(**{"folder": tmp_path / "new"} | options)
    assert not list(tmp_path.iterdir())
