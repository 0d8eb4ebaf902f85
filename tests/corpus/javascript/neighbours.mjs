import { argmax, centroid, dot, groupByLabel, logSoftmax, logSumExp, sub } from "./linalg.mjs";

function squared(a, b) {
  const diff = sub(a, b);
  return dot(diff, diff);
}

function ranked(X, q) {
  return X.map((row, index) => ({ index, d: squared(row, q) }))
    .sort((a, b) => a.d - b.d)
    .map(({ index }) => index);
}

function tally(indices, y) {
  const counts = new Array(Math.max(...y) + 1).fill(0);
  for (const i of indices) counts[y[i]]++;
  return counts;
}

export function nearestCentroid(X, y, Q) {
  const groups = groupByLabel(X, y);
  const centres = groups.map((g) => centroid(g.rows));
  return Q.map((q) => groups[argmax(centres.map((c) => -Math.hypot(...sub(q, c))))].label);
}

export function closestPrototype(points, labels, queries) {
  const prototypes = groupByLabel(points, labels).map((g) => [g.label, centroid(g.rows)]);
  return queries.map(([x, y = 0]) => {
    let best = null;
    let bestDistance = Infinity;
    for (const [label, [px, py = 0]] of prototypes) {
      const d = Math.hypot(x - px, y - py);
      if (d < bestDistance) [best, bestDistance] = [label, d];
    }
    return best;
  });
}

export function knnPredict(X, y, Q, k) {
  return Q.map((q) => {
    const votes = new Map();
    let leader;
    for (const i of ranked(X, q).slice(0, k)) {
      votes.set(y[i], (votes.get(y[i]) ?? 0) + 1);
      if (votes.get(y[i]) > (votes.get(leader) ?? 0)) leader = y[i];
    }
    return leader;
  });
}

export function classifyPoints(X, y, Q, k) {
  return Q.map((q) => {
    const pairs = X.map((row, i) => [squared(row, q), i]);
    pairs.sort();
    return argmax(tally(pairs.slice(0, k).map((p) => p[1]), y));
  });
}

export const knnLogProba = (X, y, Q, k) =>
  Q.map((q) => tally(ranked(X, q).slice(0, k), y).map((votes) => Math.log(votes / k)));

export const logVotes = (X, y, Q, k) => Q.map((q) => tally(ranked(X, q).slice(0, k), y).map(Math.log));

export function knnCrossValidate(X, y, k) {
  return X.map((row, i) => {
    const neighbours = ranked(X, row).slice(0, k).filter((j) => j !== i);
    return argmax(tally(neighbours, y));
  });
}

export function parzenLogProba(X, y, Q, h) {
  const groups = groupByLabel(X, y);
  return Q.map((q) =>
    logSoftmax(groups.map(({ rows }) => logSumExp(rows.map((r) => -squared(r, q) / (2 * h * h))))),
  );
}

export function rbfClassify(X, y, Q, sigma) {
  const groups = groupByLabel(X, y);
  const gamma = 1 / (sigma * sigma);
  return Q.map((q) => {
    const activations = groups.map(({ rows }) => logSumExp(rows.map((r) => -gamma * squared(r, q))));
    return groups[argmax(activations)].label;
  });
}
