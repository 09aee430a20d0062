"""Pictures as values: marks, blocks, canvas layers and linked views."""
