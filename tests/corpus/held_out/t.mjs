// Box kernel estimate: the share of samples within h of x, over the volume of the box.
export default function evaluate(samples, x, h) {
  const inside = samples.filter((s) => s.every((v, j) => Math.abs(v - x[j]) <= h));
  return inside.length / samples.length / Math.pow(2 * h, x.length);
}
