"""Long-running processes: how they listen, are supervised, and stop."""
