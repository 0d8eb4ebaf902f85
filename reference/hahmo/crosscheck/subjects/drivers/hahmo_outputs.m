function count = hahmo_outputs(name)
  % How many outputs a function declares. It fails if the function is missing or does not parse.
  if isempty(which(name))
    eval(name);  % the error says which package has it, if any does
  end
  count = 1;
  if any(regexp(which(name), '\.m$'))
    count = max(1, nargout(name));
  end
end
