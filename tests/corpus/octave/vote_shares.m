function P = vote_shares(X, y, Q, k)
  c = max(y);
  P = zeros(rows(Q), c);
  for i = 1:rows(Q)
    [~, order] = sort(sumsq(X - Q(i, :), 2));
    P(i, :) = accumarray(y(order(1:k)), 1, [c, 1])' / k;
  endfor
endfunction
