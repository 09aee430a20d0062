"""The points as a table, in a dock. Its selection is the canvas's."""
