function [w, mu, Sigma] = em_round(X, w, mu, Sigma)
  L = zeros(rows(X), numel(w));
  for k = 1:numel(w)
    [Z, logdet] = whiten(X - mu(k, :), Sigma(:, :, k));
    L(:, k) = log(w(k)) - (sumsq(Z, 2) + logdet) / 2;
  end
  L = L - lse(L);
  for k = find(w(:)' > 0)
    r = exp(L(:, k) - lse(L(:, k)'));
    mu(k, :) = r' * X;
    Sigma(:, :, k) = X' * (r .* X);
  end
  w = mean(exp(L), 1);
end

function [Z, logdet] = whiten(D, S)
  s = sqrt(diag(S))';
  R = chol(S ./ (s' * s));
  Z = (D ./ s) / R;
  logdet = 2 * sum(log(diag(R)' .* s));
end

function s = lse(A)
  top = max(A, [], 2);
  s = top + log(sum(exp(A - top), 2));
end
