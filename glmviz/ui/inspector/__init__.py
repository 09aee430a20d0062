"""The panel beside the canvas: the model's settings above, and what it found below."""
