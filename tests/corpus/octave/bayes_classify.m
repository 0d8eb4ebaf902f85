function labels = bayes_classify(X, y, Q)
  [M, counts, E] = class_means(X, y);
  g = zeros(size(Q, 1), length(counts));
  for i = 1:length(counts)
    Ei = E(y == i, :);
    Z = whiten(Q - M(i, :), Ei' * Ei / counts(i));
    g(:, i) = -0.5 * sum(Z .^ 2, 2) + log(counts(i) / length(y));
  end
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

function [Z, logdet] = whiten(D, S)
  s = sqrt(diag(S))';
  R = chol(S ./ (s' * s));
  Z = (D ./ s) / R;
  logdet = 2 * sum(log(diag(R)' .* s));
end
