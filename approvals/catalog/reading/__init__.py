"""From a file's bytes to validated parts, with a line number for each problem."""
