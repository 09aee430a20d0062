"""A fit at one place on the canvas."""
