function r = stat_distance(a, b, C)
  s = sqrt(diag(C));
  u = (a(:) - b(:)) ./ s;
  r = sqrt(u' * ((C ./ (s * s')) \ u));
end
