# Their notebooks are input for the tests, and nbval is not to run them.
collect_ignore = ["format-1", "format-2", "issued", "issued-2"]
