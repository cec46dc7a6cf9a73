"""Erasing personal data, on request or by age."""
