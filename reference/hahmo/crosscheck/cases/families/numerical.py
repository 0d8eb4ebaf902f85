"""Cases that strain floats. The ranges stop where rounding would excuse any answer."""

from functools import partial
from math import fsum, hypot
from operator import mul

from hahmo.crosscheck.arguments import QUERIES, Arguments, features
from hahmo.crosscheck.cases.families.maker import Family, Maker, far_out, plain_but
from hahmo.crosscheck.changes import changed, rescaled, shifted, transformed

DWARFED = "a dwarfed feature"


def _far(make: Maker) -> Arguments:
    case = make.draw()
    offset = make.power(6, 10) * (1 if make.reach == 1 else 5)
    return shifted(case, [x * offset for x in make.direction(features(case))])


def _units(mild: float, severe: float, make: Maker) -> Arguments:
    case = make.draw()
    if "likelihoods" in case:
        mild, severe = mild * 2.5, severe * (280 / 12 if make.reach == 1 else 8)
    return rescaled(case, [make.power(mild, severe)] * features(case))


def _one_unit(mild: float, severe: float, make: Maker) -> Arguments:
    case = make.draw()
    factors = [1.0] * features(case)
    factors[make.rng.randrange(len(factors))] = make.power(mild, severe) ** make.rng.choice([-1, 1])
    return rescaled(case, factors)


def _stretched(case: Arguments, stretch: float, make: Maker) -> Arguments:
    """Stretch the space along one slanted direction."""
    u = make.direction(features(case))
    stretch /= hypot(*u) ** 2
    T = [[(i == j) + stretch * a * b for j, b in enumerate(u)] for i, a in enumerate(u)]
    return transformed(case, T)


def _outlier(make: Maker) -> Arguments:
    case = make.draw()
    *X, last = case["X"]
    return case | {"X": [*X, far_out(make.between(80, 200) * make.reach, last)]}


def _rare_features(make: Maker) -> Arguments:
    """As the words of a long text are. Every likelihood underflows."""
    case = make.draw(features=round(make.between(150, 300) * make.reach), classes=2)
    chances = [10 ** -make.rng.uniform(3, 5) for _ in case["x"]]
    q = [[P * make.rng.uniform(0.9, 1.1) for P in chances] for _ in case["q"]]
    return case | {"x": [int(make.rng.random() < 0.9) for _ in chances], "q": q}


def _thousands(case: Arguments, make: Maker) -> Arguments:
    q = make.rng.uniform(0.4, 0.6)
    d = round(make.between(1100, 3000) * make.reach)
    return {"d": d, "q1": q + make.rng.uniform(0.3, 1) / d**0.5, "q2": q}


def _tiny_error(case: Arguments, make: Maker) -> Arguments:
    q1, q2 = make.rng.uniform(0.85, 0.95), make.rng.uniform(0.05, 0.15)
    return {"d": round(make.between(60, 150) * make.reach), "q1": q1, "q2": q2}


def _high_order(direction: int, case: Arguments, make: Maker) -> Arguments:
    unit = 10.0 ** (direction * make.rng.uniform(3, 5))
    return rescaled(case, [unit] * features(case)) | {
        "p": round(make.between(60, 160) * make.reach / 2) * 2
    }


def _nearly_dependent(make: Maker) -> Arguments:
    """With no residual, which would excuse the normal equations."""
    case = _stretched(make.draw(), make.power(4, 6) * (1 if make.reach == 1 else 10), make)
    w = make.direction(features(case))
    return case | {"b": [fsum(map(mul, row, w)) for row in case["A"]]}


def _small_features(make: Maker) -> Arguments:
    """The determinant of the covariance underflows."""
    case = make.draw(features=round(30 * make.reach), classes=2, rows=2)
    return rescaled(
        case, [10 ** make.between(-6, -7) if make.reach == 1 else 1e-3] * features(case)
    )


def _dwarfed(make: Maker) -> Arguments:
    """As a concentration is by an income."""
    case = make.draw()
    factors = [make.power(4.3, 5)] * features(case)
    factors[make.rng.randrange(len(factors))] **= -1
    return rescaled(case, factors)


NUMERICAL: dict[str, Family] = {
    "far from the origin": _far,
    "tiny units": partial(_units, -2, -12),
    "huge units": partial(_units, 2, 12),
    "mixed units": partial(_one_unit, 2, 3.3),
    "strong correlation": lambda m: _stretched(m.draw(), m.power(2, 3.3), m),
    "deep tails": lambda m: changed(m.draw(), QUERIES, partial(far_out, 20 * m.power(0, 2.5))),
    "an outlier": _outlier,
    "a rare class": lambda m: m.draw(lopsided=m.power(2, 12)),
    "near ties": lambda m: m.draw(
        closeness=(m.between(5, 9) * m.reach**0.7, m.between(6, 10) * m.reach**0.7)
    ),
    "a high order": plain_but(partial(_high_order, 1)),
    "a high order in small units": plain_but(partial(_high_order, -1)),
    "many rare features": _rare_features,
    "a tiny error": plain_but(_tiny_error),
    "thousands of features": plain_but(_thousands),
    "columns in mixed units": partial(_one_unit, 4, 6.9),
    "nearly dependent columns": _nearly_dependent,
    "vast units": partial(_units, 155, 300),
    "minute units": partial(_units, -165, -300),
    DWARFED: _dwarfed,
    "very mixed units": partial(_one_unit, 4, 12),
    "many small features": _small_features,
}
