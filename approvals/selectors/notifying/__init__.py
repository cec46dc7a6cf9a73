"""Who is told what, and what has been delivered."""
