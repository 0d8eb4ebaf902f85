function P = nb_posterior(X, y, Q)
  [M, counts, E] = class_means(X, y);
  G = zeros(size(Q, 1), numel(counts));
  for j = 1:numel(counts)
    s = sqrt(mean(E(y == j, :) .^ 2, 1));
    G(:, j) = log(counts(j)) - sum(log(s)) - 0.5 * sum(((Q - M(j, :)) ./ s) .^ 2, 2);
  end
  P = exp(G - max(G, [], 2));
  P = P ./ sum(P, 2);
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
