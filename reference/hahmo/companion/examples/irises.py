"""The examples of chapters 5 and 7, in which normal densities are fitted to data."""

_IRISES = """
    # Load the flowers. Each has four measurements, in centimetres.
    from hahmo.data import load
    iris = load("iris")
    X, y = [list(row) for row in iris.X], iris.y
    dict(zip(iris.features, X[0]))
"""

SCRIPTS = {
    "ml-numeric-example": """
    # The numbers of this example are lost in our copy of the notes (erratum C7). These five
    # vectors are ours; put in those of the notes, and the steps are the same.
    from fractions import Fraction
    rows = [[1, 2], [2, 1], [3, 5], [4, 3], [5, 4]]
    X = [[Fraction(x) for x in row] for row in rows]

    # The mean (5.4) is the average of each column.
    from hahmo.notes.estimation import ml_covariance, ml_mean
    mean = ml_mean(X)
    mean

    # Subtract it from each vector.
    [[x - m for x, m in zip(row, mean)] for row in X]

    # Entry (j, k) of the covariance (5.5) is the average product of columns j and k. The divisor
    # is 5, not 4.
    ml_covariance(X)
    """,
    "iris-ten-example": f"""{_IRISES}
    # Train on the first ten of each species. The tables of the notes are lost in our copy
    # (erratum C7), so these are recomputed, from all four features.
    from hahmo.notes.estimation import TrainingSet, plug_in_classifier
    rows = [*range(10), *range(50, 60), *range(100, 110)]
    D = TrainingSet([X[i] for i in rows], [y[i] for i in rows])
    classifier = plug_in_classifier(D, priors=["1/3"] * 3)

    # The mean (5.4) of each species:
    dict(zip(D.classes, classifier.means))

    # The covariance (5.5) of setosa,
    classifier.covs[0]

    # of versicolor,
    classifier.covs[1]

    # and of virginica.
    classifier.covs[2]

    # The test vector of the notes is lost too; it went to versicolor. Ours is row 61, which the
    # classifier has not seen. The greatest discriminant (4.14) wins.
    dict(zip(D.classes, classifier.discriminants(X[60])))

    # Of all 150 flowers it gets these rows wrong, counting from 1.
    [i + 1 for i in range(150) if classifier(X[i]).label != y[i]]
    """,
    "iris-loo-example": f"""{_IRISES}
    # To train is to fit a normal density to each species, with equal priors.
    from hahmo.notes.estimation import TrainingSet, plug_in_classifier
    def train(D):
        return plug_in_classifier(D, priors=["1/3"] * 3)

    # Leave out each flower in turn, train on the other 149, and classify it. These rows, counting
    # from 1, go wrong: first the true species, then the decision.
    from hahmo.notes import evaluation
    decisions = evaluation.leave_one_out(train, TrainingSet(X, y))
    made = [decision.label for decision in decisions]
    {{i + 1: (y[i], made[i]) for i in range(150) if made[i] != y[i]}}

    # Count by decision (rows) and true species (columns), in the order setosa, versicolor,
    # virginica. The notes' matrix is lost in our copy (erratum C7).
    S = evaluation.confusion_matrix(y, made)
    S

    # The estimate is the share off the diagonal: 4/150, as in the notes. Their program divides
    # the covariances by n - 1, which changes no decision (erratum A13).
    evaluation.error_rate(S)
    """,
}
