// Density in each bin. Bins are half open, except the last.
export function heights(values, edges) {
  const bins = edges.length - 1;
  const counts = new Array(bins).fill(0);
  for (const v of values) {
    if (v < edges[0] || v > edges[bins]) continue;
    let i = 0;
    while (i < bins - 1 && v >= edges[i + 1]) i++;
    counts[i]++;
  }
  return counts.map((count, i) => count / values.length / (edges[i + 1] - edges[i]));
}
