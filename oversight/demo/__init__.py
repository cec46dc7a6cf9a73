"""`oversight demo`: a sample shop, sample agents and people, and the stories that they play."""
