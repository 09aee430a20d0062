"""The mathematics. A model is a family × a basis × a fitting method, or the perceptron.

Start at `fitting.fit`, which sends a model to the file that holds its algorithm.
"""
