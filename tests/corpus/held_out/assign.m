function labels = assign(X, y, T)
  % Minimum distance classifier, vectorised.
  c = max(y);
  M = zeros(c, size(X, 2));
  for j = 1:c
    M(j, :) = mean(X(y == j, :), 1);
  end
  D = sum(T .^ 2, 2) + sum(M .^ 2, 2)' - 2 * T * M';
  [~, labels] = min(D, [], 2);
end
