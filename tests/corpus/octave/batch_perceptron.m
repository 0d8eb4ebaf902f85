function w = batch_perceptron(X, y)
  [Z, T, m] = sphere_data(X);
  Y = [ones(rows(X), 1), Z] .* (2 * (y(:) == min(y)) - 1);
  a = zeros(columns(Y), 1);
  for t = 1:500000
    wrong = Y * a < 1;
    if ~any(wrong)
      w = T * a(2:end);
      w = [a(1) - m * w; w];
      return
    end
    a = a + sum(Y(wrong, :), 1)';
  end
  error('batch_perceptron: no solution found');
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
