"""How arguments were spelt, beyond what they mean, and how to spell them so again."""
