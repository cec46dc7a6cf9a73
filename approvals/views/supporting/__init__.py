"""Support's pages: what needs a person, and the remedies."""
