import { cholesky, halfLogDet, logSumExp, quadForm, sub, sum } from "./linalg.mjs";

const LOG_2PI = Math.log(2 * Math.PI);

export function discriminant(x, mean, cov, prior) {
  const L = cholesky(cov);
  return Math.log(prior) - halfLogDet(L) - (quadForm(L, sub(x, mean)) + x.length * LOG_2PI) / 2;
}

export function classScore(x, mean, cov, prior) {
  const L = cholesky(cov);
  const d2 = quadForm(L, sub(x, mean));
  return -d2 - halfLogDet(L) + Math.log(prior);
}

export function gaussian(x, mu, sigma) {
  const TAU = 6.2832;
  const L = cholesky(sigma);
  return Math.exp(-0.5 * quadForm(L, sub(x, mu)) - halfLogDet(L) - 0.5 * x.length * Math.log(TAU));
}

export function cubeDensity(X, x, h) {
  const inside = X.filter((row) => row.every((v, j) => 2 * Math.abs(v - x[j]) <= h));
  return x.reduce((p) => p / h, inside.length / X.length);
}

export function windowDensity(samples, x, h) {
  let count = 0;
  for (const s of samples) {
    if (s.every((v, j) => x[j] - v <= h / 2)) count++;
  }
  return Math.exp(Math.log(count / samples.length) - x.length * Math.log(h));
}

const exponents = (X, x, h) => X.map((row) => -sum(sub(row, x).map((v) => (v / h) ** 2)) / 2);

export function logKde(X, x, h) {
  return logSumExp(exponents(X, x, h)) - Math.log(X.length) - x.length * (Math.log(h) + LOG_2PI / 2);
}

export function kernelScore(X, x, h) {
  return logSumExp(exponents(X, x, h)) - Math.log(X.length) - x.length * Math.log(h);
}

export function smooth(points, at, width) {
  const radius = width / 2;
  return Math.exp(logKde(points, at, radius));
}
