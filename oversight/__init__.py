"""The site: settings, the command line, the embedded servers and the demo."""

import gc

# At the default of 700 allocations, collecting garbage takes a third of a command's start.
gc.set_threshold(50_000, 10, 10)
