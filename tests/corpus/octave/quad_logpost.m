function L = quad_logpost(X, y, Q)
  [M, counts, E] = class_means(X, y);
  L = zeros(rows(Q), rows(M));
  for j = 1:rows(M)
    s = max(abs(E(y == j, :)), [], 1);
    [~, R] = qr(E(y == j, :) ./ s / sqrt(counts(j)), 0);
    Z = ((Q - M(j, :)) ./ s) / R;
    L(:, j) = log(counts(j)) - sum(log(abs(diag(R)))) - sum(log(s)) - sumsq(Z, 2) / 2;
  end
  L = L - max(L, [], 2);
  ranked = sort(L, 2, 'descend');
  L = L - log1p(sum(exp(ranked(:, 2:end)), 2));
end

function [M, counts, E] = class_means(X, y)
  % Class means, class sizes, and each sample's residual from its own mean.
  counts = accumarray(y(:), 1);
  M = zeros(numel(counts), size(X, 2));
  E = X;
  for j = 1:numel(counts)
    M(j, :) = mean(X(y == j, :), 1);
    D = X(y == j, :) - M(j, :);
    E(y == j, :) = D - mean(D, 1);
  end
end
