import {
  argmax, centroid, cholesky, dot, gram, halfLogDet, logSoftmax, quadForm, softmax, sub, sum,
} from "./linalg.mjs";

const addScaled = (a, t, b) => a.map((v, i) => v + t * b[i]);

// Gram-Schmidt on the centred features. `restore` takes weights back to the original ones.
function whiten(X) {
  const mean = centroid(X);
  const axes = [];
  mean.forEach((m, j) => {
    let column = X.map((row) => row[j] - m);
    let recipe = mean.map((_, i) => Number(i === j));
    const before = Math.hypot(...column);
    for (const axis of axes) {
      const t = -dot(column, axis.column) / X.length;
      column = addScaled(column, t, axis.column);
      recipe = addScaled(recipe, t, axis.recipe);
    }
    const norm = Math.hypot(...column);
    if (norm > 1e-12 * before) {
      const t = Math.sqrt(X.length) / norm;
      axes.push({ column: column.map((v) => v * t), recipe: recipe.map((v) => v * t) });
    }
  });
  return {
    Z: X.map((_, i) => [1, ...axes.map((a) => a.column[i])]),
    restore([bias, ...v]) {
      const w = mean.map((_, j) => dot(v, axes.map((a) => a.recipe[j])));
      return [bias - dot(w, mean), ...w];
    },
  };
}

export function trainLinearMachine(X, y, { maxEpochs = 500000 } = {}) {
  const { Z, restore } = whiten(X);
  const W = Array.from({ length: Math.max(...y) + 1 }, () => Z[0].map(() => 0));
  for (let epoch = 0; epoch < maxEpochs; epoch++) {
    let updates = 0;
    Z.forEach((z, i) => {
      for (let j = 0; j < W.length; j++) {
        if (j !== y[i] && dot(W[y[i]], z) - dot(W[j], z) < 1) {
          W[y[i]] = addScaled(W[y[i]], 1, z);
          W[j] = addScaled(W[j], -1, z);
          updates++;
        }
      }
    });
    if (updates === 0) return W.map(restore);
  }
  throw new Error("the classes were not separated");
}

export function fitPerceptrons(X, y) {
  const { Z, restore } = whiten(X);
  const W = Array.from({ length: Math.max(...y) + 1 }, () => Z[0].map(() => 0));
  for (let epoch = 0; epoch < 500000; epoch++) {
    let done = true;
    for (let i = 0; i < Z.length - 1; i++) {
      const guess = argmax(W.map((w, j) => dot(w, Z[i]) - (j === y[i] ? 1 : 0)));
      if (guess !== y[i]) {
        W[y[i]] = addScaled(W[y[i]], 1, Z[i]);
        W[guess] = addScaled(W[guess], -1, Z[i]);
        done = false;
      }
    }
    if (done) return W.map(restore);
  }
  throw new Error("did not converge");
}

const assign = (X, centres) =>
  X.map((x) => argmax(centres.map((c) => -sum(sub(x, c).map((v) => v * v)))));

function recentre(X, labels, centres) {
  return centres.map((old, j) => {
    const members = X.filter((_, i) => labels[i] === j);
    return members.length ? centroid(members) : old;
  });
}

export function kMeans(X, centres) {
  const seen = new Set();
  for (;;) {
    const labels = assign(X, centres);
    if (seen.has(labels.join())) return centres;
    seen.add(labels.join());
    centres = recentre(X, labels, centres);
  }
}

export function cluster(data, seeds, tolerance = 1e-6) {
  let current = seeds;
  let moved;
  do {
    const next = recentre(data, assign(data, current), current);
    moved = Math.max(...next.map((c, j) => Math.hypot(...sub(c, current[j]))));
    current = next;
  } while (moved > tolerance);
  return current;
}

function logResponsibilities(X, weights, means, covs) {
  const L = covs.map((S) => cholesky(S));
  return X.map((x) =>
    logSoftmax(weights.map((w, j) => Math.log(w) - halfLogDet(L[j]) - quadForm(L[j], sub(x, means[j])) / 2)),
  );
}

const weightedMean = (rows, r) => rows[0].map((_, j) => dot(r, rows.map((row) => row[j])));
const weightedScatter = (rows, r, m) =>
  gram(rows.map((row, i) => sub(row, m).map((v) => v * Math.sqrt(r[i]))), 1);

export function emStep(X, weights, means, covs) {
  const logR = logResponsibilities(X, weights, means, covs);
  const fits = weights.map((w, j) => {
    if (w === 0) return [means[j], covs[j]];
    const r = softmax(logR.map((row) => row[j]));
    const anchor = X[argmax(r)];
    const shifted = X.map((x) => sub(x, anchor));
    const m = weightedMean(shifted, r);
    return [addScaled(anchor, 1, m), weightedScatter(shifted, r, m)];
  });
  return [centroid(logR.map((row) => row.map(Math.exp))), fits.map((f) => f[0]), fits.map((f) => f[1])];
}

export function refineMixture(X, weights, means, covs) {
  const logR = logResponsibilities(X, weights, means, covs);
  const shares = (j) => softmax(logR.map((row) => row[j]));
  return {
    weights: centroid(logR.map((row) => row.map(Math.exp))),
    means: means.map((m, j) => (weights[j] > 0 ? weightedMean(X, shares(j)) : m)),
    covs: covs.map((S, j) => (weights[j] > 0 ? weightedScatter(X, shares(j), means[j]) : S)),
  };
}
