function d = maxdist(a, b)
  d = max(a - b);
end
