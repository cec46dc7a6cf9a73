"""What can be found wrong with a catalog, or a run's input, before anything runs."""
