function result = hahmo_run(hahmo_code)
  % In a file of its own, the code sees none of the driver's functions or variables.
  eval(hahmo_code);
end
