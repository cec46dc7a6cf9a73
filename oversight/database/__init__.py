"""The database backend, and the checks and migrations that come before any command."""
