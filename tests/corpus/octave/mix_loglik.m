function ll = mix_loglik(x, alpha, mu, Sigma)
  a = zeros(1, length(alpha));
  for k = 1:length(alpha)
    z = whiten(x - mu(k, :), Sigma(:, :, k));
    a(k) = log(alpha(k)) - 0.5 * log(det(2 * pi * Sigma(:, :, k))) - 0.5 * (z * z');
  end
  ll = lse(a);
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
