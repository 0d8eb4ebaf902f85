function pred = parzen_loo(X, y, h)
  n = size(X, 1);
  pred = zeros(n, 1);
  for i = 1:n
    rest = [1:i-1, i+1:n];
    e = sum(((X(rest, :) - X(i, :)) / h) .^ 2, 2) / 2;
    [~, pred(i)] = max(accumarray(y(rest), exp(min(e) - e)));
  end
end
