"""Contracts with the parts of libraries that they do not document.

Each such library is capped in pyproject.toml. Raise its cap once these tests pass.
"""
