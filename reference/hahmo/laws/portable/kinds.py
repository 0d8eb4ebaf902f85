"""The kinds of subject, by the names that a report gives them."""

CLASSIFIER = "classifier"  # an estimator, or f(X, y, Q)

# Estimators that take no labels
DENSITY = "density estimator"
MIXTURE = "mixture"
CLUSTERER = "clusterer"

# Functions
DISTANCE = "distance"
POSTERIOR = "posterior"
WINDOW = "window density"
NORMAL = "normal density"
K_MEANS = "k-means"
EM_STEP = "EM step"
