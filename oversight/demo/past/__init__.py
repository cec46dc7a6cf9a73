"""A few weeks of made-up history, so that the demo's charts have something to show."""

from oversight.demo.past.weeks import add_sample_history

__all__ = ["add_sample_history"]
