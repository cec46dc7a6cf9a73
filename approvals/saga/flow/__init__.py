"""A run as a whole: whose turn it is, its deadlines and budget, and how it ends."""
