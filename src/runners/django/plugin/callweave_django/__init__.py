"""Tells the tracer what Django's runner does around unittest."""

from callweave_tracer import hide_from_coverage

hide_from_coverage(__path__[0])
