import re
from math import inf, nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hahmo
from hahmo.crosscheck.answers import ANSWERS

NORMAL = {"x": [0, 0], "mean": [0, 0]}
QDA = {"X": [[0], [1], [4], [6]], "y": [0, 0, 1, 1], "Q": [[2]]}


@pytest.mark.parametrize(
    ("operation", "arguments", "message"),
    [
        ("mean", {"X": [[1, 2], [3]]}, "X is ragged: X[1] has 1 number, but X[0] has 2"),
        ("mean", {"X": [[1.0, 2.0], [3.0, nan]]}, "X[1][1] is NaN"),
        ("mean", {"X": [[inf]]}, "X[0][0] is inf, but must be a finite number"),
        ("mean", {"X": []}, "X is empty"),
        ("mean", {"X": [[]]}, "X[0] is empty"),
        ("mean", {"X": [1, 2]}, "X[0] must be a list of numbers, but is 1"),
        ("mean", {"X": [[[1]]]}, "X[0][0] must be a number, but is [1]"),
        ("mean", {"X": [["one"]]}, "X[0][0] must be a number, but is 'one'"),
        ("mean", {"X": [[None, True, 1j]]}, "must be a number"),
        ("mean", {"X": [["1/0"]]}, "must be a number"),
        ("mean", {"X": [["1e999999999"]]}, "past the limit"),
        ("mean", {"X": [["1e99999999999999999999999"]]}, "X[0][0]"),
        ("mean", {"Y": [[1]]}, "unknown argument 'Y': mean takes X"),
        ("euclidean", {"a": [1]}, "missing argument b"),
        ("euclidean", {"a": [1], "b": [1, 2]}, "b is for 2 features, but a for 1"),
        ("normal-pdf", NORMAL | {"cov": [[1, 2], [2, 1]]}, "cov is not positive definite"),
        ("normal-pdf", NORMAL | {"cov": [[1, 1], [1, 1]]}, "cov is not positive definite"),
        ("normal-pdf", NORMAL | {"cov": [[2, 1], [0, 2]]}, "cov[0][1] is 1, but cov[1][0] is 0"),
        ("normal-pdf", NORMAL | {"cov": [[1], [1]]}, "cov is for 1 feature, but x for 2"),
        (
            "posterior",
            {"priors": [0.5, 0.6], "likelihoods": [1, 1]},
            "sum to 1, but the sum is 1.1",
        ),
        ("posterior", {"priors": [1.5, -0.5], "likelihoods": [1, 1]}, "priors[1] is -0.5"),
        ("posterior", {"priors": [1, 0], "likelihoods": [0, 1]}, "the evidence is 0"),
        ("gaussian-discriminant", {"x": [0], "mean": [0], "cov": [[1]], "prior": 2}, "prior is 2"),
        ("qda", QDA | {"y": [0, 0, 1]}, "y is for 3 rows, but X for 4"),
        ("qda", QDA | {"y": [0, 0, "b", "b"]}, "y mixes integer and text labels"),
        ("qda", QDA | {"y": [0, 0, 0, 0.5]}, "y[3] must be an integer or a text"),
        ("qda", QDA | {"y": [0, 0, 0, 1]}, "class 1 has a singular covariance: 1 row cannot span"),
        ("qda", QDA | {"priors": [1]}, "priors needs one value per class"),
        ("qda", {"X": [[1], [1]], "y": [0, 0], "Q": [[1]]}, "feature 1 is constant"),
        ("covarience", {}, "unknown operation 'covarience'. Did you mean covariance?"),
    ],
)
def test_the_message_names_the_cause(operation, arguments, message):
    with pytest.raises(hahmo.InvalidInput, match=re.escape(message)):
        hahmo.compute(operation, **arguments)


JSON = st.recursive(
    st.integers(-2, 3)
    | st.floats()
    | st.sampled_from([None, True, "1/3", "x"])
    | st.just(5000).map((10).__pow__),
    lambda items: st.lists(items, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize("operation", ANSWERS)
@settings(max_examples=15)
@given(data=st.data())
def test_any_json_gives_an_answer_or_invalid_input(operation, data):
    arguments = {name: data.draw(JSON) for name in ANSWERS[operation].arguments.split()}
    try:
        assert hahmo.compute(operation, **arguments) is not None
    except hahmo.InvalidInput as error:
        assert "\n" not in str(error)
