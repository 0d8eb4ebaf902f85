function C = scatter_estimate(X)
  % Maximum likelihood covariance, updated one sample at a time.
  [n, d] = size(X);
  X = X - X(1, :);
  m = zeros(1, d);
  C = zeros(d);
  for i = 1:n
    delta = X(i, :) - m;
    m = m + delta / i;
    C = C + (delta' * delta) * ((i - 1) / i);
  end
  C = C / n;
end
