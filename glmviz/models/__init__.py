"""The mathematics. A model is a family × a basis × a fitting method, or the perceptron.

Start at `fitting.fit`, which sends a model to the file that holds its algorithm.

The lectures: families, bases, least_squares, penalty, evidence, perceptron, glm, laplace, learning.
Their solvers: likelihood, newton, lasso, lq, ridges, summary, linalg, nnls.
Points that have no best fit, or that strain one: maximum, separation, pocket, far_points.
"""
