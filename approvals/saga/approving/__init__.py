"""The gate: whether a step may go, and the people who say so."""
