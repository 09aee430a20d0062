"""The panels and docks round the canvas."""
