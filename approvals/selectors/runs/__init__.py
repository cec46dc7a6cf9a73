"""Runs and their steps, one by one and in lists."""
