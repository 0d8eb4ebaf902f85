import {
  argmax, centroid, cholesky, dot, forwardSolve, gram, groupByLabel, halfLogDet,
  logSoftmax, quadForm, residuals, softmax, sub, sum,
} from "./linalg.mjs";

function summarise(X, y) {
  return groupByLabel(X, y).map(({ label, rows }) => ({
    label,
    n: rows.length,
    logPrior: Math.log(rows.length / X.length),
    mean: centroid(rows),
    E: residuals(rows),
  }));
}

const pooled = (classes, n) => gram(classes.flatMap((c) => c.E), n);
const variances = ({ E }) => centroid(E.map((r) => r.map((v) => v * v)));
const pick = (classes, score) => classes[argmax(classes.map(score))].label;
const without = (list, i) => list.filter((_, j) => j !== i);

const diagonalScore = (q, mean, variance) =>
  -0.5 * sum(q.map((v, j) => Math.log(variance[j]) + (v - mean[j]) ** 2 / variance[j]));

export function ldaPredict(X, y, Q) {
  const classes = summarise(X, y);
  const L = cholesky(pooled(classes, X.length));
  return Q.map((q) => pick(classes, (c) => c.logPrior - quadForm(L, sub(q, c.mean)) / 2));
}

export function qdaProbabilities(X, y, Q) {
  const models = summarise(X, y).map((c) => ({ ...c, L: cholesky(gram(c.E, c.n)) }));
  return Q.map((q) =>
    softmax(models.map((m) => m.logPrior - halfLogDet(m.L) - quadForm(m.L, sub(q, m.mean)) / 2)),
  );
}

export function naiveBayesCrossValidate(X, y) {
  return X.map((q, i) =>
    pick(summarise(without(X, i), without(y, i)), (c) => c.logPrior + diagonalScore(q, c.mean, variances(c))),
  );
}

export function linearSoftmax(X, y, Q) {
  const classes = summarise(X, y);
  const L = cholesky(pooled(classes, X.length));
  const origin = centroid(X);
  const W = classes.map((c) => forwardSolve(L, sub(c.mean, origin)));
  return Q.map((q) => {
    const z = forwardSolve(L, sub(q, origin));
    const e = W.map((w, j) => Math.exp(dot(w, z) - dot(w, w) / 2 + classes[j].logPrior));
    const total = sum(e);
    return e.map((v) => v / total);
  });
}

export function linearLogProba(X, y, Q) {
  const classes = summarise(X, y);
  const sigma = pooled(classes, X.length);
  return Q.map((q) => {
    const logits = classes.map(({ mean, logPrior }) => {
      const diff = sub(q, mean);
      return logPrior - 0.5 * dot(diff, sigma.map((row) => dot(row, diff)));
    });
    return logSoftmax(logits);
  });
}

export function ldaCrossValidate(X, y) {
  const predictions = [];
  for (let i = 0; i < X.length; i++) {
    const classes = summarise(without(X, i), without(y, i));
    const covs = classes.map((c) => gram(c.E, Math.max(c.n - 1, 1)));
    const L = cholesky(covs[0].map((_, r) => centroid(covs.map((S) => S[r]))));
    predictions.push(pick(classes, (c) => c.logPrior - 0.5 * quadForm(L, sub(X[i], c.mean))));
  }
  return predictions;
}

export function quadraticPredict(X, y, Q) {
  const classes = summarise(X, y);
  const factors = classes.map((c) => cholesky(gram(c.E, c.n), 1e-4));
  return Q.map((q) =>
    pick(classes, (c, j) => c.logPrior - halfLogDet(factors[j]) - quadForm(factors[j], sub(q, c.mean)) / 2),
  );
}

export function gnbPredict(X, y, Q) {
  const classes = summarise(X, y).map((c) => ({ ...c, variance: variances(c) }));
  return Q.map((q) =>
    pick(classes, ({ logPrior, mean, variance }) =>
      q.reduce((score, v, j) => score - (v - mean[j]) ** 2 / (2 * variance[j]), logPrior),
    ),
  );
}

export function streamingBayes(X, y, Q) {
  const stats = new Map();
  X.forEach((row, i) => {
    if (!stats.has(y[i])) stats.set(y[i], { label: y[i], n: 0, s: row.map(() => 0), ss: row.map(() => 0) });
    const c = stats.get(y[i]);
    c.n += 1;
    row.forEach((v, j) => {
      c.s[j] += v;
      c.ss[j] += v * v;
    });
  });
  return Q.map((q) =>
    pick([...stats.values()], ({ n, s, ss }) => {
      const mean = s.map((v) => v / n);
      return Math.log(n) + diagonalScore(q, mean, ss.map((v, j) => v / n - mean[j] ** 2));
    }),
  );
}

export function gnbProbabilities(X, y, Q) {
  const EPS = 1e-9;
  const classes = summarise(X, y).map((c) => ({ ...c, variance: variances(c).map((v) => Math.max(v, EPS)) }));
  return Q.map((q) => softmax(classes.map((c) => c.logPrior + diagonalScore(q, c.mean, c.variance))));
}
