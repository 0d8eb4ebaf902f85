function W = linear_machine(X, y)
  [Z, T, m] = sphere_data(X);
  Z = [ones(rows(X), 1), Z];
  A = zeros(max(y), columns(Z));
  for epoch = 1:50000
    changed = false;
    for i = 1:rows(Z)
      g = A * Z(i, :)';
      own = g(y(i));
      g(y(i)) = -Inf;
      [best, rival] = max(g);
      if own < best + 1
        A(y(i), :) += Z(i, :);
        A(rival, :) -= Z(i, :);
        changed = true;
      end
    end
    if ~changed
      W = A(:, 2:end) * T';
      W = [A(:, 1) - W * m', W];
      return
    end
  end
  error('linear_machine: no solution found');
end

function [Z, T, m] = sphere_data(X)
  m = mean(X, 1);
  X = X - m;
  s = max(abs(X), [], 1);
  s(s == 0) = 1;
  [~, S, V] = svd(X ./ s / sqrt(rows(X)), 'econ');
  sv = diag(S)';
  keep = sv > 1e-12 * sv(1);
  T = V(:, keep) ./ sv(keep) ./ s';
  Z = X * T;
end
