function P = class_probs(x, means, covs, priors)
  g = log(priors(:)');
  for j = 1:numel(g)
    [z, logdet] = whiten(x - means(j, :), covs(:, :, j));
    g(j) = g(j) - 0.5 * (sum(z .^ 2) + logdet);
  end
  P = exp(g - max(g));
  P = P / sum(P);
end

function [Z, logdet] = whiten(D, S)
  s = sqrt(diag(S))';
  R = chol(S ./ (s' * s));
  Z = (D ./ s) / R;
  logdet = 2 * sum(log(diag(R)' .* s));
end
