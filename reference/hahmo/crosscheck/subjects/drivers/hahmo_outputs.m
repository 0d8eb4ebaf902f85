function count = hahmo_outputs(name)
  % How many outputs a function declares. It fails if the function is missing or does not parse.
  if isempty(which(name))
    for package = pkg('list')  % Octave's own hints miss some, such as fitgmdist
      if isfile(fullfile(package{1}.dir, [name '.m']))
        error('%s belongs to the %s package, which is not loaded', name, package{1}.name);
      end
    end
    eval(name);  % the error says which package has it, if any does
  end
  count = 1;
  if any(regexp(which(name), '\.m$')) && isempty(meta.class.fromName(name))
    count = max(1, nargout(name));
  end
end
