"""Calls to providers: leasing one, and what its result means."""
