"""A learning run: its losses, and the numbers of each step."""
