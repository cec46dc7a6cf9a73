"""Putting things right: undoing, completing, retrying and resolving."""
