function labels = linear_classify(X, y, Q)
  [M, counts, E] = class_means(X, y);
  s = sqrt(mean(E .^ 2, 1));
  [~, S, V] = svd(E ./ s / sqrt(rows(X)), 'econ');
  W = V ./ diag(S)';
  G = zeros(rows(Q), rows(M));
  for j = 1:rows(M)
    G(:, j) = log(counts(j)) - sumsq(((Q - M(j, :)) ./ s) * W, 2) / 2;
  end
  [~, labels] = max(G, [], 2);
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
