function pred = knn_crossval(X, y, k)
  X = single(X);
  n = rows(X);
  pred = zeros(n, 1);
  for i = 1:n
    [~, order] = sort(sumsq(X - X(i, :), 2));
    order(order == i) = [];
    pred(i) = mode(y(order(1:k)));
  endfor
endfunction
