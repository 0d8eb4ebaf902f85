function hahmo_settings(folder, varargin)
  % Run a script's `pkg` and `addpath` lines in its folder, and keep the paths good elsewhere.
  back = cd(folder);
  for line = varargin
    eval(line{1}, '');
  end
  folders = strsplit(path(), pathsep());
  path(strjoin(cellfun(@(x) {make_absolute_filename(x)}, folders(2:end)), pathsep()));
  cd(back);
end
