function yhat = nb_classify(X, y, Q)
  score = zeros(size(Q, 1), max(y));
  for c = 1:max(y)
    Xc = X(y == c, :);
    mu = mean(Xc, 1);
    s2 = var(Xc, 1, 1);
    loglik = sum(-0.5 * log(2 * pi * s2) - (Q - mu) .^ 2 ./ (2 * s2), 2);
    score(:, c) = loglik + mean(y == c);
  end
  [~, yhat] = max(score, [], 2);
end
