"""A scene's numbers as text that other programs read: cells, LaTeX and a NumPy script."""

from glmviz.analysis.exports.cells import points_table, predictions_csv, safe_cell

__all__ = ["points_table", "predictions_csv", "safe_cell"]
