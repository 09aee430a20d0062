"""Charts in three dimensions, projected with NumPy into ordinary marks."""
