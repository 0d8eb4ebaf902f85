function p = parzen_estimate(X, x, h)
  [n, d] = size(X);
  e = -sumsq((X - x) / h, 2)' / 2;
  p = exp(lse(e) - log(n) - d * log(sqrt(2 * pi) * h));
end

function s = lse(A)
  top = max(A, [], 2);
  s = top + log(sum(exp(A - top), 2));
end
