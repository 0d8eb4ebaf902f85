function hahmo_driver()
  % Run each request, a program that sets `result`, and reply in JSON. See process.py.
  % This is a function file and keeps no file open, so `clear all` and `fclose all` are harmless.
  mlock();
  crash_dumps_octave_core(false);
  mailbox = getenv('HAHMO_MAILBOX');
  while true
    reply = answer(next_request([mailbox '/request']));
    file = fopen([mailbox '/reply.draft'], 'w');
    fwrite(file, ['{' reply '}']);
    fclose(file);
    rename([mailbox '/reply.draft'], [mailbox '/reply']);
  end
end

function code = next_request(name)
  start = builtin('time');
  while isempty(builtin('stat', name))
    pause(min(0.0002 + abs(builtin('time') - start) / 10, 0.02));
  end
  file = fopen(name, 'r');
  code = fread(file, [1, Inf], 'uint8=>char');
  fclose(file);
  unlink(name);
end

function reply = answer(code)
  try
    put_own_folders_first();
    reply = ['"result":' encoded(hahmo_run(code), 100000)];
  catch failure
    % MATLAB's toolboxes need no loading, so Octave's packages are loaded when they are missed.
    message = __u8_validate__(failure.message);
    package = regexp(message, 'belongs to the (\w+) package.*not\s+loaded', 'tokens', 'once');
    if isempty(package) || pkg('list', package{1}){1}.loaded
      reply = ['"error":' quoted(['error: ' message])];
    else
      pkg('load', package{1});
      reply = [answer(code) ',"package":' quoted(package{1})];
    end
  end
end

function put_own_folders_first()
  % Or a package that the subject loads could replace it: the statistics package has a kmeans.
  persistent known;
  if ~strcmp(path(), known)
    addpath(getenv('HAHMO_FOLDERS'));
    known = path();
  end
end

function [text, room] = encoded(value, room)
  % Matrices go by rows, and d x d x c arrays by pages. Vectors are flat.
  room -= max(1, numel(value));
  if room < 0
    error('the result has over 100000 numbers');
  elseif ischar(value)
    text = quoted(value(:)');
  elseif isa(value, 'containers.Map')
    [text, room] = encoded(values(value), room);
  elseif isstruct(value) && isscalar(value)
    names = fieldnames(value)';
    [items, room] = each(struct2cell(value), room);
    text = ['{' joined(cellfun(@(k, v) [quoted(k) ':' v], names, items, 'UniformOutput', false)) '}'];
  elseif isstruct(value)
    [text, room] = encoded(cell2struct(num2cell(struct2cell(value(:)), 2), fieldnames(value)), room);
  elseif iscell(value)
    if ismatrix(value) && ~isvector(value)
      value = num2cell(value, 2);
    end
    [items, room] = each(value, room);
    text = ['[' joined(items) ']'];
  elseif ~isnumeric(value) && ~islogical(value)
    text = quoted(['a ' class(value)]);
  elseif iscomplex(value) && any(imag(value(:)))
    text = quoted(['complex: ' mat2str(full(value(1:min(end, 20))), 17)]);
  else
    text = numbers(full(double(real(value))));
  end
end

function [items, room] = each(values, room)
  items = cell(1, numel(values));
  for i = 1:numel(values)
    [items{i}, room] = encoded(values{i}, room);
  end
end

function text = numbers(A)
  if isempty(A)
    text = '[]';
  elseif ndims(A) > 2
    text = ['[' joined(arrayfun(@(i) {numbers(A(:, :, i))}, 1:size(A(:, :, :), 3))) ']'];
  else
    A(isnan(A)) = NaN;  % NA too
    if isscalar(A)
      text = sprintf('%.16e', A);
    elseif isvector(A)
      text = ['[' sprintf('%.16e,', A)(1:end - 1) ']'];
    else
      row = '%.16e,'(ones(1, columns(A)), :)'(:)';
      text = ['[' sprintf(['[' row(1:end - 1) '],'], A.')(1:end - 1) ']'];
    end
    text = strrep(text, 'Inf', 'Infinity');
  end
end

function text = joined(items)
  text = sprintf('%s,', items{:})(1:end - 1);
end

function text = quoted(text)
  text = ['"' strrep(strrep(text(1:min(end, 400)), '\', '\\'), '"', '\"') '"'];
end
