function p = knn_pdf(X, x, k)
  [n, d] = size(X);
  r = sort(sqrt(sum((X - x) .^ 2, 2)));
  radius = r(min(k + 1, n));
  logV = d / 2 * log(pi) - gammaln(d / 2 + 1) + d * log(radius);
  p = exp(log(k / n) - logV);
end
