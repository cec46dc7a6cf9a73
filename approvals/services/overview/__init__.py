"""Keeping the overview's figures."""
