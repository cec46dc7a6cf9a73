"""Every transition of a run and its steps. No Django, no I/O, no clock of its own.

A transition changes the `Run` that it is given and notes what happened in `run.journal`.
Whatever it needs from outside the run, it asks of a `World`.
"""
