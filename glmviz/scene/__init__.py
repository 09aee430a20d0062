"""The scene: one immutable value that holds everything needed to draw the picture."""
