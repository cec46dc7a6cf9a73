class SetupError(Exception):
    """Oversight cannot start as it is set up. The message names the cause and the fix."""
