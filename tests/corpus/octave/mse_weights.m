function w = mse_weights(A, b)
  lambda = 1e-3;
  d = size(A, 2);
  B = [A; sqrt(lambda) * eye(d)];
  s = max(abs(B), [], 1);
  w = ((B ./ s) \ [b(:); zeros(d, 1)]) ./ s';
end
