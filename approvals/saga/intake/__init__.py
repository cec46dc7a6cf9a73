"""From an agent's request to a run and its steps, and recognising a request that came before."""
