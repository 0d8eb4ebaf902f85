// Log of a kernel density estimate with a normal window of width h.
export function score(samples, point, h) {
  const exponents = samples.map(
    (row) => -0.5 * row.reduce((sum, v, j) => sum + ((point[j] - v) / h) ** 2, 0),
  );
  const top = exponents.reduce((a, b) => Math.max(a, b));
  if (top === -Infinity) return top;
  const total = exponents.reduce((sum, e) => sum + Math.exp(e - top), 0);
  const logVolume = point.length * (Math.log(h) + 0.5 * Math.log(2 * Math.PI));
  return top + Math.log(total / samples.length) - logVolume;
}
