"""Getting what is in the outbox to people and programs."""
