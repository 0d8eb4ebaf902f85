function score = h(x, mu, Sigma, P)
  % Discriminant function of one normally distributed class.
  v = x(:) - mu(:);
  score = -0.5 * v' * (Sigma \ v) - sum(log(diag(chol(Sigma)))) + P;
end
