"""The worked examples give the numbers that were derived apart from hahmo, by exact arithmetic."""

import re
from fractions import Fraction

import pytest

from hahmo.companion.examples import EXAMPLES
from hahmo.companion.examples.steps import steps_of
from hahmo.companion.inventory import ERRATA, INVENTORY

IRIS = "5.1 3.5 1.4 0.2"
Y = "1 1 1  1 2 2  1 2 1  -1 -1 1  -1 -1 2  -1 -2 2"

# For each step that has a value, its numbers or words.
DUE = {
    "pixel-count": ["1048576"],
    "cards-example": ["52", "1/52", "1 C 1 D 1 H 1 S", "1/13"],
    "dice-example": ["36", "1 4  2 3  3 2  4 1", "1/9"],
    "cards-cdf-example": ["52", "12/13 1/13", "0 12/13 12/13 1 1"],
    "argmax-example": ["-4 -1 0 -1 -4", "0", "1"],
    "spam-example": ["53/100", "14/53 39/53", "spam", "39/53 42/53", "keep"],
    "boundary-example": [
        "0.905465108108164381978013115464",
        "1 2",
        "0.294502564356405325653042736342",
    ],
    "binomial-curve": [
        # The terms of (7/10 + 3/10)^5 and of (4/5 + 1/5)^5.
        "0.16807 1024/3125  0.36015 1280/3125  0.3087 640/3125  0.1323 160/3125 "
        "0.02835 20/3125  0.00243 1/3125",
        "1",
        "39547/100000",
        "9/20 17/40 831/2000 1661/4000 39547/100000 35249163/100000000 "
        "607859514974932597/2000000000000000000 0.204461389174900025751673681049 "
        "0.122461699518585185151065015527",
    ],
    "half-threshold-example": [
        "2 1  10 4  50 24",
        "9/20 19/40 111/250 1887/4000 22371/50000 191804079/400000000 "
        "1966837194532803509/4000000000000000000 0.499533656548394150280300942190 "
        "0.499995482659492086001459664857",
    ],
    "ml-numeric-example": ["3 3", "-2 -1  -1 -2  0 2  1 0  2 1", "10/5 6/5  6/5 10/5"],
    "iris-ten-example": [
        IRIS,
        "243/50 331/100 29/20 11/50  61/10 287/100 437/100 69/50  657/100 147/50 577/100 51/25",
        "191/2500 317/5000 17/1000 39/5000  317/5000 849/10000 31/2000 37/2500 "
        "17/1000 31/2000 21/2000 1/250  39/5000 37/2500 1/250 7/1250",
        "119/250 87/500 291/1000 9/125  87/500 1041/10000 1191/10000 24/625 "
        "291/1000 1191/10000 2141/10000 73/1250  9/125 24/625 73/1250 16/625",
        "5821/10000 313/2500 4141/10000 391/5000  313/2500 64/625 263/2500 397/5000 "
        "4141/10000 263/2500 3241/10000 47/625  391/5000 397/5000 47/625 191/2500",
        "-421.4669057467364662206639 -2.873854754904288403868913 -24.14565913098778019236606",
        "84 127 128 132 134 139",
    ],
    "augmentation-example": ["1 1 1  1 2 2  1 2 1  1 1 -1  1 1 -2  1 2 -2", Y],
    "perceptron-example": [
        Y,
        "3 5 4 -1 0 -1",
        "4 5 6",
        "-2 -3 6",
        "1 4 -2 11 17 20",
        "-1 -1 7",
        "5 11 4 9 16 17",
        "True True",
    ],
    "least-squares-example": [
        Y,
        "6 9 -1  9 15 0  -1 0 15",
        "0 1 9",
        "0 1/15 3/5",
        "2/3 4/3 11/15 8/15 17/15 16/15",
        "8/15",
        "True True",
    ],
    "iris-loo-example": [
        IRIS,
        "versicolor virginica " * 3 + "virginica versicolor",
        "50 0 0  0 47 1  0 3 49",
        "2/75",
    ],
}


def read(text):
    """The words and the nearest floats in a value, less the keys of its lines."""
    words = re.findall(r"[^\s(),]+", re.sub(r"(?m)^.*: ", "", text))
    return [word if word.isalpha() else float(Fraction(word)) for word in words]


def test_every_example_of_the_notes_is_worked():
    assert set(EXAMPLES) == set(DUE) == {id for id, e in INVENTORY.items() if e.kind == "example"}


@pytest.mark.parametrize("id", DUE)
def test_each_step_has_the_value_due(id):
    steps = EXAMPLES[id]()
    assert [read(step.value) for step in steps if step.value] == list(map(read, DUE[id]))
    words = [step.words for step in steps]
    assert all(words) and set(re.findall(r"erratum (\w+)", " ".join(words))) <= set(ERRATA)


def test_leave_one_out_names_the_rows():
    rows = re.findall(r"(?m)^\d+", EXAMPLES["iris-loo-example"]()[2].value)
    assert rows == ["69", "71", "84", "134"]


@pytest.mark.parametrize("id", ["ml-numeric-example", "iris-ten-example", "spam-example"])
def test_lost_numbers_are_said_to_be_lost(id):
    assert "lost in our copy" in " ".join(step.words for step in EXAMPLES[id]())


def test_a_fraction_is_shown_exactly():
    script = "from fractions import Fraction as F\n[F(0), F(100), F(-1, 8), F(1, 3), F(1, 512)]"
    assert steps_of(script)[0].value == "(0, 100, -0.125, 1/3, 1/512)"
