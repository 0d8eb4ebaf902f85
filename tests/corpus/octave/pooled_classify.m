function labels = pooled_classify(X, y, Q)
  [M, counts, E] = class_means(X, y);
  v = sum(E .^ 2, 1) / rows(X);
  score = zeros(rows(Q), rows(M));
  for j = 1:rows(M)
    score(:, j) = log(counts(j) / rows(X)) - sum((Q - M(j, :)) .^ 2 ./ v, 2) / 2;
  end
  [~, labels] = max(score, [], 2);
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
