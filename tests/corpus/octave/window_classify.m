function labels = window_classify(X, y, Q, h)
  labels = zeros(size(Q, 1), 1);
  for i = 1:size(Q, 1)
    phi = exp(-sum((X - Q(i, :)) .^ 2, 2) / (2 * h ^ 2));
    [~, labels(i)] = max(accumarray(y(:), phi));
  end
end
