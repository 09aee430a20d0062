"""A model's settings, and its fit to data: warm starts, caches and degenerate cases.

Start at `solver.fit`. The formulae that it calls are in `glmviz.models`.
"""
