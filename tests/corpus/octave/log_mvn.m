function lp = log_mvn(x, mu, Sigma)
  [z, logdet] = whiten(x - mu, Sigma);
  lp = -(z * z' + logdet + numel(x) * log(2 * pi)) / 2;
end

function [Z, logdet] = whiten(D, S)
  s = sqrt(diag(S))';
  R = chol(S ./ (s' * s));
  Z = (D ./ s) / R;
  logdet = 2 * sum(log(diag(R)' .* s));
end
