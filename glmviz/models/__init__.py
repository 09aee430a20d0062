"""The mathematics of the two lectures, a file a topic. Every function takes plain arrays.

Phi is the design matrix Φ, with a row a point and a column a basis function.

PRML chapter 3: bases/, least_squares, ridge, penalties, lasso, lq, bayesian_regression, evidence.
CS229 lecture 4: perceptron, logistic_regression, families/, links, glm, softmax, learning/.
For both: likelihood and newton, which fit any GLM; posterior/, which makes it Bayesian.

docs/equations.md maps each equation to its function.
"""
