"""Tells the tracer what pytest is running."""

from callweave_tracer import hide_from_coverage

hide_from_coverage(__path__[0])
