function labels = f(train, classes, test, k)
  % Majority vote among the k nearest training samples.
  labels = zeros(size(test, 1), 1);
  for i = 1:size(test, 1)
    delta = bsxfun(@minus, train, test(i, :));
    [~, order] = sort(sum(delta .^ 2, 2));
    labels(i) = mode(classes(order(1:k)));
  end
end
