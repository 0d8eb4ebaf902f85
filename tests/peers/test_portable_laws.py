"""The portable laws on scikit-learn and SciPy. HAHMO_SEEDS makes it thorough."""

import json
import os
from math import pi
from pkgutil import resolve_name

import pytest

from hahmo.laws import run
from hahmo.laws.portable.duties import LAWS
from hahmo.laws.portable.examination import examining

pytest.importorskip("sklearn")

ORDERS = "row-order feature-order label-order"
SUM, CONVEX, INTEGRAL = "posteriors-sum-to", "linear-regions", "density-integrates-to"
NORMAL = f"{SUM} shift scale unit {ORDERS}"
SOUND = [
    ("sklearn.linear_model:RidgeClassifier", None, f"{CONVEX} {ORDERS}"),
    ("sklearn.linear_model:LogisticRegression", None, f"{CONVEX} {SUM} {ORDERS}"),
    ("sklearn.linear_model:Perceptron", None, CONVEX),
    ("sklearn.svm:SVC", "f(kernel='linear')", ORDERS),  # one against one: not convex
    ("sklearn.discriminant_analysis:LinearDiscriminantAnalysis", None, f"{CONVEX} {NORMAL}"),
    ("sklearn.discriminant_analysis:QuadraticDiscriminantAnalysis", None, NORMAL),
    (
        "sklearn.discriminant_analysis:QuadraticDiscriminantAnalysis",
        "f(reg_param=0.5)",
        f"{SUM} shift {ORDERS}",
    ),
    ("sklearn.naive_bayes:GaussianNB", None, NORMAL),
    ("sklearn.naive_bayes:GaussianNB", "f(priors=[0.9, 0.1])", f"{SUM} shift scale unit row-order"),
    ("sklearn.naive_bayes:BernoulliNB", None, f"{SUM} {ORDERS}"),
    ("sklearn.neighbors:KNeighborsClassifier", "f(2)", f"{SUM} shift scale {ORDERS}"),
    ("sklearn.neighbors:KNeighborsClassifier", "f(1, metric='cosine')", SUM),
    ("sklearn.tree:DecisionTreeClassifier", None, NORMAL),
    ("sklearn.cluster:KMeans", None, "k-means"),
    ("sklearn.cluster:MiniBatchKMeans", None, ""),
    ("sklearn.mixture:GaussianMixture", "f(2)", f"{SUM} {INTEGRAL} em"),
    ("sklearn.mixture:BayesianGaussianMixture", None, SUM),
    ("sklearn.neighbors:KernelDensity", None, f"{INTEGRAL} shift row-order feature-order"),
    ("scipy.spatial.distance:chebyshev", None, "metric shift scale feature-order"),
    ("scipy.spatial.distance:canberra", None, "metric"),
    ("scipy.stats:multivariate_normal.logpdf", None, f"{INTEGRAL} shift scale unit feature-order"),
    ("scipy.cluster.vq:kmeans2", "f(X, centres, minit='matrix')[0]", "k-means"),
]


@pytest.mark.parametrize(("subject", "call", "expected"), SOUND)
def test_sound_libraries_keep_the_laws_that_they_owe(subject, call, expected):
    with examining(resolve_name(subject), call) as examination:
        owed = [id for id in LAWS if id not in examination.excuses()]
        assert [id.rpartition("-")[0] for id in owed] == expected.split()
        for id in owed:
            for seed in range(int(os.environ.get("HAHMO_SEEDS", 1))):
                assert (verdict := examination.run(id, 10, seed)), f"\n{verdict}"


def test_a_linear_classifier_has_convex_regions_and_a_tree_has_not(hahmo_command):
    law = ["laws", "linear-regions-convex", "--json", "--on"]
    assert hahmo_command(*law, "sklearn.linear_model:RidgeClassifier").returncode == 0
    done = hahmo_command(*law, tree := "sklearn.tree:DecisionTreeClassifier")
    X, y, a, b, between = json.loads(done.stdout)["results"][0]["counterexample"].values()
    first, second, middle = resolve_name(tree)().fit(X, y).predict([a, b, between])
    assert (done.returncode, len(X)) == (1, 3)
    assert min(a, b) < between < max(a, b) and first == second != middle


def test_an_instance_is_left_as_it_was_and_a_named_law_is_run_though_not_owed():
    model = resolve_name("sklearn.cluster:KMeans")(2)
    assert run("shift-invariance", on=model, cases=5)
    assert not run("unit-invariance", on=model)
    assert model.random_state is None and not hasattr(model, "labels_")


def test_estimators_that_go_the_wrong_way_are_caught():
    class Overshoots(resolve_name("sklearn.cluster:KMeans")):
        def fit(self, X):
            super().fit(X).cluster_centers_ += self.max_iter / 2

    class Widens(resolve_name("sklearn.mixture:GaussianMixture")):
        def _m_step(self, *arguments, **options):
            super()._m_step(*arguments, **options)
            self.precisions_cholesky_ /= min(self.max_iter, 3)

    assert "after round 2" in run("k-means-monotone", on=Overshoots).failure
    assert "after round" in run("em-monotone", on=Widens).failure


def test_the_integral_agrees_with_a_closed_form():
    """Over the unit disc, cos(pi r / 2) integrates to 4 - 8 / pi."""
    model = resolve_name("sklearn.neighbors:KernelDensity")(kernel="cosine")
    peak = resolve_name("numpy:exp")(model.fit([[0, 0]]).score([[0, 0]]))
    is_normalised = peak * (4 - 8 / pi) == pytest.approx(1)  # it is not, in scikit-learn 1.9
    assert bool(run("density-integrates-to-one", on=model)) == is_normalised
