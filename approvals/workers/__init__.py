"""RQ jobs and the sweeper: the only callers of providers."""
