function P = quad_posterior(X, y, Q)
  [M, counts, E] = class_means(X, y);
  [n, d] = size(X);
  P = zeros(rows(Q), rows(M));
  for j = 1:rows(M)
    Ej = E(y == j, :);
    [Z, logdet] = whiten(Q - M(j, :), Ej' * Ej / counts(j));
    P(:, j) = counts(j) / n * exp(-(sumsq(Z, 2) + logdet) / 2) / (2 * pi) ^ (d / 2);
  end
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

function [Z, logdet] = whiten(D, S)
  s = sqrt(diag(S))';
  R = chol(S ./ (s' * s));
  Z = (D ./ s) / R;
  logdet = 2 * sum(log(diag(R)' .* s));
end
