function D2 = mdist(x, m, C)
  D2 = (x - m) * C * (x - m)';
end
