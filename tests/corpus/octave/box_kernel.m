function p = box_kernel(X, x, h)
  [n, d] = size(X);
  k = 0;
  for i = 1:n
    if max(abs(X(i, :) - x)) < h / 2
      k = k + 1;
    end
  end
  p = exp(log(k / n) - d * log(h));
end
