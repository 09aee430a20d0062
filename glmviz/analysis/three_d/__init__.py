"""What the pictures in three dimensions show. Places are columns (x, y, z) in the cube [−1, 1]³."""
