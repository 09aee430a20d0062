"""Scenes to and from files, tables and arrays; and a fit as CSV, LaTeX or a script."""
