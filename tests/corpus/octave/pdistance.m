function d = pdistance(a, b, p)
  if isinf(p)
    d = max(abs(a - b));
  else
    d = sum(abs(a - b) .^ p) ^ (1 / p);
  end
end
