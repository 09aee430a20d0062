"""Gaussian approximations to the posterior of a GLM, and predictions that average over them.

Linear regression's posterior is exact, and is in `bayesian_regression`.
"""
