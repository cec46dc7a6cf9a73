"""What the gate asks about other runs, now and in the past."""
