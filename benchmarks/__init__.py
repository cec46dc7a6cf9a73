"""Measurements of speed and of reliability, with real processes."""
