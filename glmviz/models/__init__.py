"""The mathematics. A model is a family × a basis × a fitting method, or the perceptron.

Start at `fitting.fit`, which sends a model to the file that holds its algorithm.

The lectures: families, bases, least_squares, penalty, evidence, perceptron, glm, learning.
The posterior of a GLM: posterior, laplace, expectation_propagation, variational, gamma_shape.
What it predicts: averaging, predictive.
Their solvers: likelihood, softmax, newton, lq, lasso, active_set, ridges, summary, linalg,
fixed_point.
Points that have no best fit: maximum, pocket, margins, separation, barrier.
Points that strain the arithmetic: stand_ins, huge_powers, far_points.
"""
