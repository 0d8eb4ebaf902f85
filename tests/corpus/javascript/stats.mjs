import { cholesky, dot, forwardSolve, gram, residuals, sub } from "./linalg.mjs";

export function columnMeans(X) {
  return X[0].map((_, j) => {
    let total = 0;
    let lost = 0;
    for (const { [j]: v } of X) {
      const next = total + v;
      lost += Math.abs(total) >= Math.abs(v) ? total - next + v : v - next + total;
      total = next;
    }
    return (total + lost) / X.length;
  });
}

export function averageVector(vectors) {
  const acc = new Float32Array(vectors[0].length);
  for (const v of vectors) {
    for (let j = 0; j < acc.length; j++) acc[j] += v[j];
  }
  return Array.from(acc, (s) => s / vectors.length);
}

export const covarianceMatrix = (X) => gram(residuals(X), X.length);

export function covMat(data) {
  var n = data.length;
  var d = data[0].length;
  var C = [];
  for (var i = 0; i < d; i++) {
    C[i] = [];
    for (var j = 0; j < d; j++) {
      var s = 0;
      for (var t = 0; t < n; t++) s += data[t][i] * data[t][j];
      C[i][j] = s / n;
    }
  }
  return C;
}

export const distance = (a, b) => Math.hypot(...sub(a, b));

export const dist = (p, q) => p.reduce((acc, v, i) => acc + (v - q[i]) ** 2, 0);

export function mahalanobis(a, b, cov) {
  return Math.hypot(...forwardSolve(cholesky(cov), sub(a, b)));
}

export function anomalyScore(reading, baseline, cov) {
  return Math.hypot(...reading.map((v, i) => (v - baseline[i]) / Math.sqrt(cov[i][i])));
}

export const risks = (loss, posteriors) => loss.map((row) => dot(row, posteriors));
