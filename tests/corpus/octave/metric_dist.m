function d = metric_dist(u, v, VI)
  d = norm(chol(VI) * (u(:) - v(:)));
end
