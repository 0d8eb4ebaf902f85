"""Section 2.1: the data of the two running examples."""

from fractions import Fraction

from hahmo.data import load
from hahmo.laws.claims import equal
from hahmo.laws.law import witness


@witness("ocr-data")
def the_digits_are_ten_classes_of_small_images() -> None:
    """The test part of Alpaydin and Kaynak's digits has 1,797 samples of 64 counts from 0 to 16.

    The sizes of the classes are those that the UCI repository documents.
    """
    digits = load("digits")

    equal([len(x) for x in digits.X], [64] * 1797)
    equal(sorted({count for x in digits.X for count in x}), range(17))
    equal(
        [digits.y.count(digit) for digit in range(10)],
        [178, 182, 177, 183, 181, 182, 181, 179, 174, 180],
    )


@witness("iris-data")
def the_irises_are_fifty_of_each_species_in_order() -> None:
    """Four measurements of 150 irises: 50 setosa, then 50 versicolor, then 50 virginica.

    Rows 35 and 38 are Fisher's. The older UCI file has 4.9, 3.1, 1.5, 0.1 in both.
    """
    iris = load("iris")

    equal(iris.features, ["sepal length", "sepal width", "petal length", "petal width"])
    equal(iris.y, ["setosa"] * 50 + ["versicolor"] * 50 + ["virginica"] * 50)
    equal([len(x) for x in iris.X], [4] * 150)
    equal(iris.X[34], [Fraction(mm, 10) for mm in (49, 31, 15, 2)])
    equal(iris.X[37], [Fraction(mm, 10) for mm in (49, 36, 14, 1)])
