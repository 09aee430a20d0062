"""A symbol's style is one small integer: a class label from 0 to 9, plus any of these."""

TEST, HOLLOW, FAINT = 10, 20, 30  # at most one of the three
RINGED, HIGHLIGHTED = 40, 80
STYLES = 160  # how many there are
