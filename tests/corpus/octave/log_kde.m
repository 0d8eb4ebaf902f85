function lp = log_kde(X, x, h)
  [n, d] = size(X);
  U = (X - repmat(x, n, 1)) / h;
  lp = lse(-0.5 * sum(U .^ 2, 2)') - d / 2 * log(2 * pi) - log(n * h);
end

function s = lse(A)
  top = max(A, [], 2);
  s = top + log(sum(exp(A - top), 2));
end
