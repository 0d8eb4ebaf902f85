function d = chessboard(a, b)
  d = norm(a(:) - b(:), Inf);
end
