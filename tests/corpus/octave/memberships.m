function post = memberships(x, mu, Sigma, P)
  post = zeros(1, length(P));
  for j = 1:length(P)
    [z, logdet] = whiten(x - mu(j, :), Sigma(:, :, j));
    post(j) = P(j) * exp(-0.5 * (z * z' + logdet + length(x) * log(2 * pi)));
  end
end

function [Z, logdet] = whiten(D, S)
  s = sqrt(diag(S))';
  R = chol(S ./ (s' * s));
  Z = (D ./ s) / R;
  logdet = 2 * sum(log(diag(R)' .* s));
end
