"""The canvas: `plot` draws a scene, and `canvas` adds the fit, the mouse and the keyboard."""
