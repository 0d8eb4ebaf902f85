import json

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
