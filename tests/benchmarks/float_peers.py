"""Routes in floating point: textbook loops, and NumPy, SciPy and scikit-learn."""

from math import dist

import numpy
from exact_peers import voted
from scipy import stats
from sklearn import cluster, discriminant_analysis, model_selection, neighbors

QDA_SCRIPT = """
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, cross_val_predict
X, y = load_iris(return_X_y=True)
print(sum(cross_val_predict(QuadraticDiscriminantAnalysis(), X, y, cv=LeaveOneOut()) != y))
"""

KNN_SCRIPT = """
import sys, numpy
from sklearn.neighbors import KNeighborsClassifier
train, test = (numpy.loadtxt(path, delimiter=",") for path in sys.argv[1:])
model = KNeighborsClassifier(5).fit(train[:, :-1], train[:, -1])
print(sum(model.predict(test[:, :-1]) != test[:, -1]))
"""


class Textbook:
    def knn(X, y, Q, k):
        X = [tuple(map(float, row)) for row in X]  # math.dist is quickest on tuples of floats
        Q = [tuple(map(float, row)) for row in Q]
        return voted(y, k, ([dist(x, row) for row in X] for x in Q))

    def kmeans(X, centres):
        while True:
            clusters = [[] for _ in centres]
            for x in X:
                squares = [sum((a - b) ** 2 for a, b in zip(x, m, strict=True)) for m in centres]
                clusters[squares.index(min(squares))].append(x)
            moved = [[sum(u) / len(u) for u in zip(*rows, strict=True)] for rows in clusters]
            if moved == centres:
                return centres
            centres = moved


class Libraries:
    def qda_leave_one_out(X, y):
        model = discriminant_analysis.QuadraticDiscriminantAnalysis()
        return model_selection.cross_val_predict(model, X, y, cv=model_selection.LeaveOneOut())

    def covariance(X):
        return numpy.cov(X, rowvar=False, ddof=0)

    def least_squares(A, b):
        return numpy.linalg.lstsq(A, b)[0]

    def log_densities(Q, mean, cov):
        return stats.multivariate_normal(mean, cov).logpdf(Q)

    def parzen_density(X, x, h):
        return numpy.exp(neighbors.KernelDensity(bandwidth=h).fit(X).score_samples([x]))

    def em_step(X, weights, means, covs):
        laws = zip(weights, means, covs, strict=True)
        joints = numpy.array([P * stats.multivariate_normal(m, S).pdf(X) for P, m, S in laws])
        shares, X = joints / joints.sum(axis=0), numpy.array(X)
        means = [numpy.average(X, axis=0, weights=r) for r in shares]
        return shares.mean(axis=1), means, [numpy.cov(X.T, aweights=r, ddof=0) for r in shares]

    def knn(X, y, Q, k):
        return neighbors.KNeighborsClassifier(k).fit(X, y).predict(Q)

    def binomial_errors(ds, q1, q2):
        ds = numpy.array(ds)
        ts = ds * numpy.log((1 - q2) / (1 - q1)) // numpy.log(q1 * (1 - q2) / (q2 * (1 - q1)))
        return (stats.binom.cdf(ts, ds, q1) + stats.binom.sf(ts, ds, q2)) / 2

    def kmeans(X, centres):
        return cluster.KMeans(len(centres), init=centres, n_init=1, tol=0).fit(X).cluster_centers_
