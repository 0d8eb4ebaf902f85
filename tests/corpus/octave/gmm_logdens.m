function lp = gmm_logdens(x, w, mu, Sigma)
  terms = zeros(1, numel(w));
  for k = 1:numel(w)
    [z, logdet] = whiten(x - mu(k, :), Sigma(:, :, k));
    terms(k) = log(w(k)) - (sumsq(z) + logdet) / 2;
  end
  lp = lse(terms) - numel(x) / 2 * log(2 * pi);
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
