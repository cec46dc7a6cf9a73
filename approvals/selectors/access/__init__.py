"""Who is there, and who is calling."""
