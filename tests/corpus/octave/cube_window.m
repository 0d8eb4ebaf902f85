function p = cube_window(X, x, h)
  inside = all(abs(X - x) <= h / 2, 2);
  p = mean(inside);
  for j = 1:columns(X)
    p /= h;
  endfor
endfunction
