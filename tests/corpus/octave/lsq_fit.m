function w = lsq_fit(A, b)
  % Shortest least squares solution. The rank is judged on scaled columns.
  d = columns(A);
  s = max(abs(A), [], 1);
  s(s == 0) = 1;
  [Q, R, p] = qr(A ./ s, 0);
  m = rows(R);
  r = sum(abs(diag(R(:, 1:m))) > 4 * max(size(A)) * eps * abs(R(1, 1)));
  w = zeros(d, 1);
  if r == 0
    return
  end
  c = Q(:, 1:r)' * b(:);
  if r == d
    w(p) = (R \ c) ./ s(p)';
  else
    B = (R(1:r, :) .* s(p))';
    [~, order] = sort(max(abs(B), [], 2), 'descend');
    [Z, T, q] = qr(B(order, :), 0);
    t = diag(T);
    w(p(order)) = Z * ((T ./ t)' \ c(q) ./ t);
  end
end
