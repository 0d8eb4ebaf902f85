"""The examples of chapters 2 and 3: pixels, cards and dice."""

_DECK = """
    # A card is a rank and a suit; rank 1 is the ace. All cards are equally likely.
    from itertools import product
    deck = list(product(range(1, 14), "CDHS"))
    len(deck)
"""

SCRIPTS = {
    "pixel-count": """
    # If each pixel is a feature, one photograph is a point in a space of this many dimensions.
    1024 * 1024

    # No training set fills such a space (section 5.6). That is why features are extracted first.
    """,
    "cards-example": f"""{_DECK}
    # One given card is one outcome of them all. This is 1/52.
    from hahmo.notes.probability import classical_probability
    classical_probability([(1, "S")], deck)

    # "An ace" is an event of several outcomes.
    aces = [card for card in deck if card[0] == 1]
    aces

    # Count them, and divide. This is 4/52, or 1/13.
    classical_probability(aces, deck)
    """,
    "dice-example": """
    # An outcome is an ordered pair: the first die, then the second.
    from itertools import product
    throws = list(product(range(1, 7), repeat=2))
    len(throws)

    # List those with the sum 5.
    fives = [throw for throw in throws if sum(throw) == 5]
    fives

    # Count them, and divide. This is 4/36, or 1/9.
    from hahmo.notes.probability import classical_probability
    classical_probability(fives, throws)
    """,
    "cards-cdf-example": f"""{_DECK}
    # Let X be 1 for an ace and 0 for any other card. Its two values have the masses 48/52 and
    # 4/52.
    from hahmo.notes.probability import equally_likely, law_of
    X = law_of(equally_likely(deck), lambda card: card[0] == 1)
    X.masses

    # F(x) adds up the masses at or below x, by (3.1). It jumps at 0 and at 1, and is flat
    # elsewhere.
    {{f"F({{x}})": X.cdf([x]) for x in (-1, 0, 0.5, 1, 2)}}
    """,
}
