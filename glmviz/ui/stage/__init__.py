"""The stage: the cards that hold the canvas, a comparison, the views and the points table."""
