function C = cmeans(X, C)
  previous = [];
  idx = nearest_centre(X, C);
  while ~isequal(idx, previous)
    for j = unique(idx)'
      C(j, :) = mean(X(idx == j, :), 1);
    end
    previous = idx;
    idx = nearest_centre(X, C);
  end
end

function idx = nearest_centre(X, C)
  D = zeros(size(X, 1), size(C, 1));
  for j = 1:size(C, 1)
    D(:, j) = sum((X - C(j, :)) .^ 2, 2);
  end
  [~, idx] = min(D, [], 2);
end
