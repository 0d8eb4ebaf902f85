function unitBall(d) {
  if (d === 0) return 1;
  if (d === 1) return 2;
  return ((2 * Math.PI) / d) * unitBall(d - 2);
}

// p(x) = k / (n V), where V is the ball that reaches the kth neighbour.
export function estimate(data, x, k) {
  const distances = data.map((row) => Math.hypot(...row.map((v, j) => v - x[j])));
  distances.sort((a, b) => a - b);
  const radius = distances[Math.min(k, distances.length - 1)];
  return k / (data.length * unitBall(x.length) * radius ** x.length);
}
