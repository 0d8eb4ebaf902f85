import pytest

from hahmo.notes.decision import GaussianClassifier
from hahmo.notes.systems import recognition_system
from hahmo.numeric import InvalidInput

SIZES = GaussianClassifier(["short", "long"], [[1], [7]], [[[1]], [[1]]], [0.5, 0.5])


def test_the_stages_run_in_order():
    def labels(decisions):
        return [decision.label for decision in decisions]

    system = recognition_system(str.strip, str.split, lambda word: [len(word)], SIZES, labels)
    result = system(" a pattern ")
    assert result[:3] == ("a pattern", ("a", "pattern"), ([1], [7]))
    assert result.decisions == (SIZES([1]), SIZES([7]))
    assert result.action == ["short", "long"]
    assert system("").action == []


def test_example_pixel_count():
    system = recognition_system(lambda n: bytes(n * n), lambda image: [image], len, bool, any)
    assert system(1024).features == (1_048_576,)


def test_bad_stages():
    with pytest.raises(InvalidInput, match="extract must be a function"):
        recognition_system(str, list, 3, str, str)
    with pytest.raises(InvalidInput, match="segment must return a list"):
        recognition_system(str, len, str, str, str)("a")
    with pytest.raises(InvalidInput, match="2 features"):
        recognition_system(str, list, lambda _: [1, 2], SIZES, str)("a")
