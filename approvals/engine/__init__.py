"""Lock, load, store, record, wake: the only code that changes a run's rows."""
