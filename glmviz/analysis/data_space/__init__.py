"""A fit as curves and regions over the inputs."""
