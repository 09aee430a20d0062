"""Direct labels: each mark is named where it is. `layout.place_labels` is the way in."""
