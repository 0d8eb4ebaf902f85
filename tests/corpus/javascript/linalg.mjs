// Vector and matrix helpers shared by the other modules.

export const sum = (v) => v.reduce((s, x) => s + x, 0);
export const dot = (a, b) => a.reduce((s, x, i) => s + x * b[i], 0);
export const sub = (a, b) => a.map((x, i) => x - b[i]);
export const argmax = (v) => v.reduce((best, x, i) => (x > v[best] ? i : best), 0);
export const centroid = (rows) => rows[0].map((_, j) => sum(rows.map((r) => r[j])) / rows.length);

export function residuals(rows) {
  const shifted = rows.map((r) => sub(r, rows[0]));
  const m = centroid(shifted);
  return shifted.map((r) => sub(r, m));
}

export function gram(rows, divisor) {
  return rows[0].map((_, i) => rows[0].map((_, j) => sum(rows.map((r) => r[i] * r[j])) / divisor));
}

export function cholesky(S, minPivot = 0) {
  const L = [];
  S.forEach((row, i) => {
    const l = [];
    for (let j = 0; j < i; j++) l.push((row[j] - dot(l, L[j])) / L[j][j]);
    const pivot = Math.max(row[i] - dot(l, l), minPivot * row[i]);
    if (!(pivot > 0)) throw new RangeError("matrix is not positive definite");
    L.push([...l, Math.sqrt(pivot)]);
  });
  return L;
}

export function forwardSolve(L, b) {
  const z = [];
  L.forEach((row, i) => z.push((b[i] - dot(z, row)) / row[i]));
  return z;
}

export const halfLogDet = (L) => sum(L.map((row, i) => Math.log(row[i])));

export function quadForm(L, v) {
  const z = forwardSolve(L, v);
  return dot(z, z);
}

export function logSumExp(v) {
  const top = Math.max(...v);
  return top + Math.log(sum(v.map((x) => Math.exp(x - top))));
}

export function logSoftmax(v) {
  const best = argmax(v);
  const rest = Math.log1p(sum(v.map((x, i) => (i === best ? 0 : Math.exp(x - v[best])))));
  return v.map((x) => x - v[best] - rest);
}

export const softmax = (v) => logSoftmax(v).map(Math.exp);

export function groupByLabel(X, y) {
  return [...new Set(y)]
    .sort((a, b) => a - b)
    .map((label) => ({ label, rows: X.filter((_, i) => y[i] === label) }));
}
