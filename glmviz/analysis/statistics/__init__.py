"""How well a fit does, and how uncertain it is."""
