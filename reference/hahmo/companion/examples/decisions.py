"""The examples of chapter 4."""

_BITS = """
    # Each of d features is 1 with the chance 0.3 in class ω_1, and 0.2 in ω_2. The priors are
    # equal. Only the number k of ones matters, so a rule is a threshold: choose ω_1 if k > t.
    from fractions import Fraction
    q1, q2 = Fraction("0.3"), Fraction("0.2")
"""

SCRIPTS = {
    "argmax-example": """
    # Tabulate f(x) = -(x - 1)². A square is never negative, so no x off the table does better.
    f = {x: -((x - 1) ** 2) for x in range(-1, 4)}
    {f"f({x})": value for x, value in f.items()}

    # The max is the greatest value.
    max(f.values())

    # The arg max is where that value is reached. A classifier wants this one: the class, not its
    # score.
    max(f, key=f.get)
    """,
    "spam-example": """
    # Class ω_1 is mail and ω_2 is spam. A message x has arrived. Its likelihood as spam is lost
    # in our copy of the notes; 0.65 fits the posterior that they print (erratum C6).
    from fractions import Fraction
    priors = [Fraction("0.4"), Fraction("0.6")]
    likelihoods = [Fraction("0.35"), Fraction("0.65")]

    # Multiply each prior by its likelihood, and add: that is p(x).
    from hahmo.notes.probability import evidence, posteriors
    evidence(priors, likelihoods)

    # Divide each product by p(x), as in (4.3). The notes round the first to 0.264.
    P = posteriors(priors, likelihoods)
    P

    # The minimum-error rule (4.6) takes the more probable class.
    from hahmo.notes import decision
    decision.bayes_rule(P, ["mail", "spam"]).label

    # Now count the cost. To keep spam costs 1, and to delete mail costs 3. These are the risks
    # (4.9) of keeping and of deleting; the notes round the first to 0.736.
    loss = [[0, 1], [3, 0]]
    decision.conditional_risks(loss, P)

    # So the message is probably spam, and yet it stays. Deleting pays only when the posterior of
    # spam exceeds 3/4.
    decision.minimum_risk_rule(loss, P, ["keep", "delete"]).label
    """,
    "boundary-example": """
    # Two normal classes of one feature, with the same variance. The first is the commoner.
    from fractions import Fraction
    means, variances = [0, 1], [1, 1]
    priors = [Fraction("0.6"), Fraction("0.4")]

    # Set the two discriminants (4.15) equal. The x² cancels and leaves x = 1/2 + ln 0.6 - ln 0.4.
    # The prior has pushed the boundary from the midpoint towards the rarer class.
    from hahmo.notes import decision
    regions = decision.univariate_regions(means, variances, priors)
    regions.boundaries[0]

    # The class to the left of it, and the class to the right:
    [side.label + 1 for side in regions.decisions]

    # The notes stop there. The error of this rule, which no rule beats, is the Bayes error (4.8).
    decision.univariate_bayes_error(means, variances, priors)
    """,
    "binomial-curve": f"""{_BITS}
    # Take five features. For each k, here is its probability in ω_1 and in ω_2.
    from hahmo.notes import decision
    P = decision.count_probability
    {{f"k = {{k}}": (P(k, 5, q1), P(k, 5, q2)) for k in range(6)}}

    # The Bayes threshold is the last k at which ω_2 is ahead.
    decision.binomial_threshold(5, q1, q2)

    # The Bayes error is half the sum of the smaller number of each pair.
    decision.binomial_error(5, q1, q2)

    # Do the same for other d. The error keeps falling, slowly, since each feature says little.
    # The notes draw this as figure 4.6, and give no values.
    {{f"d = {{d}}": float(decision.binomial_error(d, q1, q2))
     for d in (1, 2, 3, 4, 5, 10, 20, 50, 100)}}
    """,
    "half-threshold-example": f"""{_BITS}
    # A majority vote, t = ⌊d/2⌋, looks natural. Compare it with the Bayes threshold, on the right.
    from hahmo.notes import decision
    {{f"d = {{d}}": (d // 2, decision.binomial_threshold(d, q1, q2))
     for d in (5, 20, 100)}}

    # In both classes most features are 0. With many of them the vote nearly always goes to ω_2,
    # and the error tends to that of a guess. On the way it zigzags (erratum B6).
    {{f"d = {{d}}": float(decision.threshold_error(d // 2, d, q1, q2))
     for d in (1, 2, 3, 4, 5, 10, 20, 50, 100)}}

    # More features never hurt the Bayes rule. They can hurt another.
    """,
}
