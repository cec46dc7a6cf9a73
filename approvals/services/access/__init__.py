"""People, agents, their keys and their sign-ins."""
