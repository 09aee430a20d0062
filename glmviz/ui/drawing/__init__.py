"""Pictures as values. Layers and views say what to draw; only this package holds a QPainter.

Marks (`marks`) are in data coordinates. A view is a column of blocks (`blocks`, `chart`).
"""
