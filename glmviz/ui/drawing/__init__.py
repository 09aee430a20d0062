"""Pictures as values. Layers and views say what to draw; this package paints it.

Marks (`marks`) are in data coordinates. A view is a column of blocks (`blocks`, `chart`).
"""
