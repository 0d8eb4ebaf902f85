"""The examples of chapter 6, all on the same six points."""

_SIGNED = """
    # Start from the augmented samples of section 6.3, those of ω_2 negated.
    from fractions import Fraction
    from hahmo.notes import linear
    X = [[1, 1], [2, 2], [2, 1], [1, -1], [1, -2], [2, -2]]
    X = [[Fraction(x) for x in row] for row in X]
    Y = linear.signed_samples(X, [1, 1, 1, 2, 2, 2])
    Y
"""

SCRIPTS = {
    "augmentation-example": """
    # Three points of each class. Our copy of the notes has lost the minus signs; no others fit
    # both of the later examples (erratum C5).
    D1 = [[1, 1], [2, 2], [2, 1]]
    D2 = [[1, -1], [1, -2], [2, -2]]

    # Put a 1 in front of each. Its weight will be the constant w_0.
    from hahmo.notes import linear
    [linear.augmented(x) for x in D1 + D2]

    # Negate those of ω_2, the 1 as well. A vector a now separates the classes just when its inner
    # product with every row is positive, as in (6.4).
    linear.signed_samples(D1 + D2, [1, 1, 1, 2, 2, 2])
    """,
    "perceptron-example": f"""{_SIGNED}
    # Begin at a(0) = (1, 1, 1), and take its inner product with each sample.
    def margins(a):
        return [sum(u * v for u, v in zip(a, y)) for y in Y]
    a = [step.state for step in linear.perceptron_steps(Y, [1, 1, 1])]
    margins(a[0])

    # These samples, counting from 1, are wrong. A margin of 0 counts as wrong (erratum A10).
    [j + 1 for j in linear.misclassified(Y, a[0])]

    # Add them to a(0), with the step η = 1.
    a[1]

    # That mends those three, but spoils sample 3.
    margins(a[1])

    # Add sample 3.
    a[2]

    # Every margin is positive, so the algorithm stops.
    margins(a[2])

    # The boundary is the line -1 - x_1 + 7x_2 = 0. The notes draw it through these two points.
    w0, *w = a[2]
    [linear.on_decision_surface(x, w, w0) for x in ([-1, 0], [6, 1])]
    """,
    "least-squares-example": f"""{_SIGNED}
    # Ask for Ya = 1: six equations in three unknowns. The best compromise solves YᵀYa = Yᵀ1.
    # Here is YᵀY,
    [[sum(y[j] * y[k] for y in Y) for k in range(3)] for j in range(3)]

    # and here is Yᵀ1.
    [sum(column) for column in zip(*Y)]

    # Solve, as in (6.10). The notes round 1/15 to 0.0667.
    a = linear.least_squares_weights(Y)
    a

    # The margins scatter about 1. All are positive, so this line separates the classes too,
    # though least squares does not promise that.
    [sum(u * v for u, v in zip(a, y)) for y in Y]

    # The criterion (6.8) is the sum of their squared distances from 1.
    linear.squared_error(Y, a)

    # The boundary is the line x_1 + 9x_2 = 0. The notes draw it through these two points.
    w0, *w = a
    [linear.on_decision_surface(x, w, w0) for x in ([0, 0], [-9, 1])]
    """,
}
