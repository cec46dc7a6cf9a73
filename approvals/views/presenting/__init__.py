"""Runs and steps as one person sees them, ready for templates."""
