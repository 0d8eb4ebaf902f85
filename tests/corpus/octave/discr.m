function g = discr(x, mu, Sigma, P)
  [z, logdet] = whiten(x - mu, Sigma);
  g = -0.5 * (z * z') - 0.5 * logdet + log(P);
end

function [Z, logdet] = whiten(D, S)
  s = sqrt(diag(S))';
  R = chol(S ./ (s' * s));
  Z = (D ./ s) / R;
  logdet = 2 * sum(log(diag(R)' .* s));
end
