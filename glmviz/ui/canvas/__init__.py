"""The canvas: `plot` draws a scene, and `canvas` adds the mouse and the keyboard."""
