"""What agents, people and providers' callbacks do to runs."""
