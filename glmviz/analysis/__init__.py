"""Pure functions from a scene to the numbers that a picture shows.

Start at `snapshot.solve`, which fits a scene.
"""
