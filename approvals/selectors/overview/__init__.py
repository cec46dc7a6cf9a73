"""Counts and sums over many runs."""
