function pred = validate(X, y, k)
  % Classify each sample using all the others.
  n = size(X, 1);
  pred = zeros(n, 1);
  for i = 1:n
    rest = X;
    rest(i, :) = [];
    dist = sqrt(sum((rest - repmat(X(i, :), n - 1, 1)) .^ 2, 2));
    [~, idx] = sort(dist);
    pred(i) = mode(y(idx(1:k)));
  end
end
