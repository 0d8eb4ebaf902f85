function labels = min_dist_classify(X, y, Q)
  classes = unique(y);
  D = zeros(size(Q, 1), numel(classes));
  for j = 1:numel(classes)
    D(:, j) = sum(bsxfun(@minus, Q, mean(X(y == classes(j), :), 1)) .^ 2, 2);
  end
  [~, best] = min(D, [], 2);
  labels = classes(best);
end
