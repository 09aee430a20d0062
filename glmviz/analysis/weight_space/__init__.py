"""The loss, the penalty and the posterior as functions of two weights."""
