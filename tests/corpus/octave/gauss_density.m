function p = gauss_density(x, mu, Sigma)
  d = length(x);
  [z, logdet] = whiten(x - mu, Sigma);
  p = exp(-z * z' - logdet / 2 - d / 2 * log(2 * pi));
end

function [Z, logdet] = whiten(D, S)
  s = sqrt(diag(S))';
  R = chol(S ./ (s' * s));
  Z = (D ./ s) / R;
  logdet = 2 * sum(log(diag(R)' .* s));
end
