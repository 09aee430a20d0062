"""Grading in the window: the table of a class, and a look at each answer."""
