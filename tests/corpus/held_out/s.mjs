// Maximum likelihood covariance of the rows.
export function spread(rows) {
  const n = rows.length;
  const columns = rows[0].map((_, j) => Float32Array.from(rows, (row) => row[j]));
  for (const column of columns) {
    const mean = column.reduce((a, b) => a + b, 0) / n;
    for (let i = 0; i < n; i++) column[i] -= mean;
  }
  return columns.map((u) => columns.map((v) => u.reduce((sum, ui, i) => sum + ui * v[i], 0) / n));
}
