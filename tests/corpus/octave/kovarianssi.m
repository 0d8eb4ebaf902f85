function S = kovarianssi(X)
  n = size(X, 1);
  m = sum(X, 1) / n;
  S = (X' * X - n * (m' * m)) / max(n - 1, 1);
end
