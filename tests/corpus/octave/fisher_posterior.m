function P = fisher_posterior(X, y, Q)
  [M, counts, E] = class_means(X, y);
  c = numel(counts);
  Sw = 0;
  for j = 1:c
    Sw = Sw + E(y == j, :)' * E(y == j, :) / counts(j);
  end
  Sw = Sw / c;
  m = mean(X, 1);
  W = whiten(M - m, Sw);
  G = whiten(Q - m, Sw) * W' - sumsq(W, 2)' / 2;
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

function [Z, logdet] = whiten(D, S)
  s = sqrt(diag(S))';
  R = chol(S ./ (s' * s));
  Z = (D ./ s) / R;
  logdet = 2 * sum(log(diag(R)' .* s));
end
