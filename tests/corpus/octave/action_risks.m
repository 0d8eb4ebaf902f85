function R = action_risks(cost, P)
  R = P(:)' * cost;
end
