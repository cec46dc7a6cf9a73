"""Bytes to and from a provider, within a deadline. Nothing here knows the catalog."""
