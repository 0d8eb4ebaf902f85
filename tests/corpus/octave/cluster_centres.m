function C = cluster_centres(X, C)
  K = size(C, 1);
  for iter = 1:K
    idx = nearest_centre(X, C);
    for j = 1:K
      if any(idx == j)
        C(j, :) = mean(X(idx == j, :), 1);
      end
    end
  end
end

function idx = nearest_centre(X, C)
  D = zeros(size(X, 1), size(C, 1));
  for j = 1:size(C, 1)
    D(:, j) = sum((X - C(j, :)) .^ 2, 2);
  end
  [~, idx] = min(D, [], 2);
end
