import json
import os
import subprocess
import sys
from select import select

import pytest

import hahmo

TRAIN = "a,b,kind\n0,0,x\n2,0,x\n0,2,x\n1,1,x\n9,0,y\n11,0,y\n9,2,y\n10,1,y\n"


def test_the_notes_iris_result(hahmo_command):
    words = "evaluate iris --classifier qda --method leave-one-out --priors equal --json"
    result = json.loads(hahmo_command(*words.split()).stdout)
    assert (result["errors"], result["samples"]) == (4, 150)
    assert result["misclassified"] == [69, 71, 84, 134]
    assert result["classes"] == ["setosa", "versicolor", "virginica"]
    assert result["confusion"] == [[50, 0, 0], [0, 47, 1], [0, 3, 49]]


def test_holdout_tests_on_a_seeded_third():
    runs = [hahmo.evaluate("iris", "qda", "holdout", seed=seed) for seed in (0, 0, 1)]
    assert runs[0] == runs[1] != runs[2]
    assert runs[0].samples == sum(map(sum, runs[0].confusion)) == 50


def test_a_test_file_is_matched_by_its_column_names(tmp_path):
    train, test = tmp_path / "train.csv", tmp_path / "test.csv"
    train.write_text(TRAIN)
    test.write_text("B,A,kind\n0,10,y\n0,1,x\n1,1,y\n")
    assert hahmo.evaluate(train, test=test).misclassified == [3]
    test.write_text("b,c,kind\n0,10,y\n")
    with pytest.raises(hahmo.InvalidInput, match="has the features b, c"):
        hahmo.evaluate(train, test=test)


def test_a_singular_covariance_names_its_cause_and_the_way_out(hahmo_command, tmp_path):
    (tmp_path / "t.csv").write_text(TRAIN)
    done = hahmo_command("evaluate", "t.csv")
    assert done.returncode == 2
    for text in ("row 1 left out", "class 'x'", "features 1, 2", "(a, b)", "--ridge"):
        assert text in done.stderr
    assert hahmo_command("evaluate", "t.csv", "--ridge", "0.1").stdout.startswith("0/8 ")


def test_the_perceptron_separates_what_it_can_and_says_what_it_cannot(hahmo_command, tmp_path):
    (tmp_path / "t.csv").write_text(TRAIN)
    words = ["--classifier", "perceptron", "--method", "resubstitution"]
    assert hahmo_command("evaluate", "t.csv", *words).stdout.startswith("0/8 ")
    assert "not linearly separable" in hahmo_command("evaluate", "iris", *words).stderr


@pytest.mark.parametrize(
    ("classifier", "settings", "message"),
    [("knn", {}, "knn needs --k"), ("knn", {"k": 1, "priors": "equal"}, "knn takes no --priors")],
)
def test_a_classifier_gets_just_its_own_settings(classifier, settings, message):
    with pytest.raises(hahmo.InvalidInput, match=message):
        hahmo.evaluate("iris", classifier, **settings)


def test_the_published_accuracy_of_five_neighbours_on_digits(outside_data):
    result = hahmo.evaluate(outside_data / "optdigits.tra", "knn", k=5, test="digits")
    assert f"{1 - result.errors / result.samples:.2%}" == "97.89%"


def evaluated(tmp_path, text, *arguments, **options):
    (tmp_path / "t.csv").write_text(text, "utf-8")
    return hahmo.evaluate(tmp_path / "t.csv", *arguments, **options)


@pytest.mark.parametrize(
    ("classifier", "name"),
    [("qda", "ridge"), ("knn", "k"), ("parzen", "h"), ("perceptron", "limit")],
)
def test_a_bad_setting_is_not_blamed_on_a_row(classifier, name):
    with pytest.raises(hahmo.InvalidInput, match=f"^{name} "):
        hahmo.evaluate("iris", classifier, **{name: "-1"})


@pytest.mark.parametrize("method", ["leave-one-out", "holdout", "resubstitution"])
def test_the_perceptron_names_rows_of_the_table(tmp_path, method):
    """Rows 8 and 9 are one point in two classes. The seed keeps both for training."""
    text = "-5,0,a\n" + "-5,0,a\n5,0,b\n" * 3 + "0,7,a\n0,7,b\n"
    with pytest.raises(hahmo.InvalidInput, match=r"all of rows 8, 9 right$"):
        evaluated(tmp_path, text, "perceptron", method, seed=2)


def test_the_output_says_what_was_read(tmp_path):
    rows = [f"r{i};{i};{i % 3},5;{'xy'[i % 2]}\n" for i in range(1, 11)]
    text = "Trees\n\nid;no;height;kind\n" + "".join(rows) + "r11;11;0;z\n"
    result = evaluated(tmp_path, text, "nearest-mean")
    assert result.read == (
        "11 rows, 2 features, 3 classes; labels from kind; left out line 1, above the table and "
        "column 1, which names the rows; no only counts the rows: to leave it out, head it id; "
        "only one row of 'z'"
    )
    assert (result.features, result.label, len(result.left_out)) == (["no", "height"], "kind", 2)


def test_labels_stay_text_and_line_up(tmp_path):
    labels = ["\x1b[2J", "कुल", "猫猫"]
    text = "x,kind\n" + "".join(f"{9 * i},{k}\n" for i, k in enumerate(labels)) * 2
    assert str(evaluated(tmp_path, text, "nearest-mean")).split("\n")[-4:] == [
        "           \\x1b[2J  कुल  猫猫",
        "  \\x1b[2J        2   0     0",
        "       कुल        0   2     0",
        "     猫猫        0   0     2",
    ]


def test_the_labels_of_a_test_file_are_those_of_the_data(tmp_path):
    test = tmp_path / "test.csv"
    test.write_text("0,0,x\n9,0,Y\n")
    with pytest.raises(hahmo.InvalidInput, match="the label 'Y', but the data has 'y'"):
        evaluated(tmp_path, TRAIN, "lda", test=test)
    test.write_text("0,0,1\n9,0,2\n")
    result = evaluated(tmp_path, TRAIN.replace("x", "1"), "lda", test=test)
    assert (result.classes, result.misclassified) == (["1", "2", "y"], [2])


def test_testing_shows_progress():
    totals = []
    hahmo.evaluate("iris", "lda", "holdout", progress=lambda x, total: totals.append(total) or x)
    assert totals == [50]


def test_the_features_are_named(hahmo_command):
    done = hahmo_command("evaluate", "iris", "--method", "holdout")
    assert "  features    sepal length, sepal width, petal length, petal width\n" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs a terminal and a named pipe")
def test_the_clock_runs_until_the_first_decision(tmp_path):
    os.mkfifo(path := tmp_path / "slow.csv")
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "hahmo", "evaluate", path, "--ridge=1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as run:
        shown = os.read(screen, 10) if select([screen], [], [], 60)[0] else b""
        path.write_text(TRAIN)
        assert (shown, run.stdout.read()[:4]) == (b"\rworking: ", b"0/8 ")
    os.close(screen)
    os.close(terminal)
