function lp = g(x, w, mu, Sigma)
  % Log density of a Gaussian mixture. mu is c-by-d, Sigma is d-by-d-by-c.
  x = x(:);
  d = numel(x);
  t = zeros(numel(w), 1);
  for j = 1:numel(w)
    R = chol(Sigma(:, :, j));
    z = R' \ (x - mu(j, :)');
    t(j) = log(w(j)) - sum(log(diag(R))) - (z' * z + d * log(2 * pi)) / 2;
  end
  top = max(t);
  lp = top + log(sum(exp(t - top)));
end
