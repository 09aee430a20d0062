"""Pure functions from a scene and its fit to the numbers that a picture shows."""
