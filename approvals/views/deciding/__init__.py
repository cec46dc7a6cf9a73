"""The operator's pages: the queue, and deciding in it."""
