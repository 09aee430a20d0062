"""The open scene, its undo history and its fit, with no widgets."""
