"""The calling layout is found in every language, and the code to paste makes the same call."""

import json
import subprocess

import pytest

import hahmo

NEAREST = {
    "near.m": """function c = near(t, L, D)
  for j = 1:max(L), g(j) = norm(sum(D(:, L == j), 2) / sum(L == j) - t(:)); end
  [~, c] = min(g);
end""",
    "near.R": """near <- function(train, test, cl) {
  stopifnot(is.factor(cl), is.null(dim(test)))
  names(which.min(sapply(split(data.frame(train), cl), function(D) sum((colMeans(D) - test)^2))))
}""",
    "near.mjs": """export async function near(point, rows, labels) {
  const gaps = [...new Set(labels)].sort().map(c => {
    const own = rows.filter((_, i) => labels[i] === c);
    return Math.hypot(...point.map((x, j) => own.reduce((s, r) => s + r[j], 0) / own.length - x));
  });
  return { gaps, label: gaps.indexOf(Math.min(...gaps)) }.label;
}""",
    "near.py": """import hahmo
def near(u, v, w):
    return hahmo.compute("nearest-mean", X=w, y=v, Q=[u])[0]""",
}

EM_OCTAVE = """function [S, M, w, L] = em(D, M, S, w)
  for j = 1:numel(w)
    E = D - M(:, j);
    R(j, :) = w(j) * exp(-sum(E .* (S{j} \\ E), 1) / 2) / sqrt(det(S{j}));
  end
  L = sum(log(sum(R, 1))); R = R ./ sum(R, 1); N = sum(R, 2); w = N / sum(N); M = D * R' ./ N';
  for j = 1:numel(w), E = D - M(:, j); S{j} = (E .* R(j, :)) * E' / N(j); end
end"""
EM_R = """em <- function(data, mu, Sigma, w) {
  R <- sapply(seq_along(w), function(j)
    w[j] * exp(-mahalanobis(data, mu[j, ], Sigma[, , j]) / 2) / sqrt(det(Sigma[, , j])))
  R <- R / rowSums(R)
  for (j in seq_along(w)) Sigma[, , j] <- cov.wt(data, R[, j], method = "ML")$cov
  list(R = R, mu = t(R) %*% data / colSums(R), Sigma = Sigma, w = colMeans(R))
}"""


@pytest.mark.parametrize(
    ("name", "called_as"),
    [
        ("near.m", "arrayfun(@(i) {near(Q(i, :), y, X')}, 1:rows(Q))"),
        ("near.R", "lapply(seq_len(nrow(Q)), function(i) near(X, Q[i, ], factor(y)))"),
        ("near.mjs", "Q.map(q => near(q, X, y))"),
        ("near.py", "[near(q, y, X) for q in Q]"),
    ],
)
def test_a_classifier_of_one_point(name, called_as, write):
    result = hahmo.check("nearest-mean", write(name, NEAREST[name]), cases=1)
    assert (result.verdict, result.called_as) == ("agrees", called_as)


@pytest.mark.parametrize(("name", "text"), [("em.m", EM_OCTAVE), ("em.R", EM_R)], ids=["m", "R"])
def test_an_em_step_in_its_own_order_and_forms(name, text, write):
    assert hahmo.check("em-step", write(name, text), cases=1).verdict == "agrees"


def test_an_em_step_as_a_dict():
    def step(X, weights, means, covs):
        w, m, S = hahmo.compute("em-step", X=X, weights=weights, means=means, covs=covs)
        return {"covs": S, "weights": w, "means": m}

    assert hahmo.check("em-step", step, cases=1).verdict == "agrees"


@pytest.mark.parametrize(
    ("name", "text", "called_as"),
    [
        (
            "fit.m",
            "function [m, C] = fit(X)\n m = mean(X, 1); C = (X - m)' * (X - m) / rows(X);\nend",
            "nthargout(2, @fit, X)",
        ),
        ("fit.R", "fit <- function(X) cov.wt(X, method = 'ML')", 'fit(X)[["cov"]]'),
    ],
)
def test_the_answer_is_found_among_several_results(name, text, called_as, write):
    result = hahmo.check("covariance", write(name, text), cases=1)
    assert (result.verdict, result.called_as) == ("agrees", called_as)


def test_an_answer_given_twice_has_the_wrong_shape():
    def twice(a, b):
        return [hahmo.compute("euclidean", a=a, b=b)] * 2

    assert hahmo.check("euclidean", twice, cases=1).verdict == "differs"


def test_asking_point_by_point_hides_no_fault():
    def first_for_all(X, y, Q):
        Q = Q if hasattr(Q[0], "__len__") else [Q]
        return hahmo.compute("nearest-mean", X=X, y=y, Q=[Q[0]] * len(Q))

    assert hahmo.check("nearest-mean", first_for_all, cases=5).verdict == "differs"


def test_a_subject_that_takes_rows_is_never_given_columns():
    def perceptron(X, y):
        lengths.append((len(X), len(y)))
        return [0.0] * (len(X[0]) + 1)

    lengths = []
    assert hahmo.check("perceptron", perceptron, cases=1).verdict == "differs"
    assert all(rows == labels for rows, labels in lengths)


def test_k_means_in_columns(write):
    text = """function C = lloyd(X, C)
  do
    old = C;
    [~, near] = min(sumsq(X - permute(C, [1 3 2]), 1), [], 3);
    for j = unique(near), C(:, j) = mean(X(:, near == j), 2); end
  until isequal(C, old)
end"""
    result = hahmo.check("kmeans", write("lloyd.m", text), cases=1)
    assert (result.verdict, result.called_as) == ("agrees", "lloyd(X', centres')")


def test_a_crash_in_a_wrong_layout_is_not_held_against_it(write):
    text = (
        "export function f(u, v, w) {\n  if (typeof u !== 'number') process.exit(1);\n"
        "  return v.reduce((s, x, i) => s + Math.abs(x - w[i]) ** u, 0) ** (1 / u);\n}"
    )
    assert hahmo.check("minkowski", write("f.mjs", text), cases=1).verdict == "agrees"


@pytest.mark.parametrize(
    ("name", "text", "program", "show"),
    [
        (
            "my dir/a.m",
            "function r = a(x, m, C)\n r = x(1) - m(end) * C(1, end);\nend",
            ["octave-cli", "--eval"],
            "printf('%.17g', {});",
        ),
        (
            "my dir/a.R",
            "cov <- function(x, m, C) x[1] - m[length(m)] * C[1, ncol(C)]",
            ["Rscript", "-e"],
            "cat(sprintf('%.17g', {}))",
        ),
        (
            "my dir/a.mjs",
            "export const mean = (x, m, C) => x[0] - m.at(-1) * C[0].at(-1);",
            ["node", "--input-type=module", "--eval"],
            "console.log(JSON.stringify({}))",
        ),
    ],
    ids=["octave", "r", "javascript"],
)
def test_the_code_to_paste_gives_the_answer_reported(name, text, program, show, write):
    example = hahmo.check("normal-pdf", write(name, text), cases=1).counterexample
    *lines, call = example.code.splitlines()
    code = "\n".join([*lines, show.format(call)])
    assert json.loads(subprocess.run([*program, code], capture_output=True).stdout) == example.got
