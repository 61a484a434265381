"""One module for each command. Heavy imports, Django above all, belong inside `run`."""
