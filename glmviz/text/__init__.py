"""Numbers, counts and symbols as text."""
