"""Trying an action on paper: its request, and how a saved reply would be read."""
