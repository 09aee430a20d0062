"""Dialogs in which a lesson or a data set is chosen from pictures."""
