"""The verbs of `oversight audit`. Each has `add_arguments` and `run`."""
