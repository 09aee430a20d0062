"""Gaussian approximations to the posterior of a GLM, and predictions that average over them."""
