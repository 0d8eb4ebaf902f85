function labels = template_match(X, y, Q)
  M = class_means(X, y);
  g = Q * M' - 0.5 * sum(M .^ 2, 2)';
  [~, labels] = max(g, [], 2);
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
