"""A fit in symbols: its equation, its units and its name."""
