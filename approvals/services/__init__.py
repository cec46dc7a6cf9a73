"""Every write: lock the run, ask the saga, store, record events, wake a worker."""
